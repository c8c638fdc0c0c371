#pragma once

#include <string_view>

#include <rapidcheck.h>

#include "core/base/json.h"
#include "core/base/yaml.h"

// For tests only. The generators must be called inside a RapidCheck property.
namespace arcsim::kube {

inline Json Yaml(std::string_view text) { return ParseYamlValue(text); }

// From 0 to `count` - 1.
inline int PickBelow(int count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

inline std::string PickText(const Strings& choices) {
  return choices[PickBelow(static_cast<int>(choices.size()))];
}

inline Json PickJson(int depth);

// Its keys are few, so that two such objects overlap. It holds no null.
inline Json PickObject(int depth) {
  Json object = Json::object();
  for (int i = PickBelow(4); i > 0; --i) {
    const std::string key = PickText({"a", "b", "c/d", "~e"});
    object[key] = PickJson(depth - 1);
  }
  return object;
}

inline Json PickJson(int depth) {
  switch (PickBelow(depth > 0 ? 5 : 2)) {
    case 0:
      return PickBelow(3);
    case 1:
      return PickText({"", "x", "y"});
    case 2: {
      Json list = Json::array();
      for (int i = PickBelow(4); i > 0; --i) list.push_back(PickJson(depth - 1));
      return list;
    }
    default:
      return PickObject(depth);
  }
}

// Some of `choices`, each at most once, in any order.
inline Strings PickSome(Strings choices) {
  Strings picked;
  for (int i = PickBelow(static_cast<int>(choices.size()) + 1); i > 0; --i) {
    picked.push_back(PickText(choices));
    std::erase(choices, picked.back());
  }
  return picked;
}

}  // namespace arcsim::kube
