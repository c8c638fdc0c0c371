#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

// Helpers for lists with the merge strategy, used both to make and to apply strategic patches.
namespace arcsim::types {

// What identifies an item in its list: the value of its merge key, such as a container's name, or
// the item itself if the list has no merge key.
Result<Json> Identity(const Json& item, std::string_view merge_key);
Result<Json::array_t> Identities(const Json::array_t& items, std::string_view merge_key);

// Where each identity first comes in a list.
class Ranking {
 public:
  explicit Ranking(const Json::array_t& identities);
  std::optional<std::size_t> Find(const Json& identity) const;

 private:
  std::map<Json, std::size_t> ranks_;
};

// Sorts a merged list as Kubernetes does. Items that are in `wanted`, the patch's order, take that
// order. Each of the others goes before the first such item that followed it in `previous`, the
// order before the patch. A new item directly follows its predecessor in `wanted`.
Status Reorder(Json::array_t& items, std::string_view merge_key, const Ranking& wanted,
               const Ranking& previous);

}  // namespace arcsim::types
