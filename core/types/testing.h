#pragma once

#include "core/kube/testing.h"

// For tests only, inside a RapidCheck property.
namespace arcsim::types {

// A Pod with lists that merge by key, a list that merges as a set, one that does not merge, and a
// union. It has no empty list or map.
inline Json PickPod() {
  using kube::PickSome;
  using kube::PickText;
  Json pod = kube::Yaml("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostname: h}}");
  for (const std::string& key : PickSome({"a", "b"})) {
    pod["metadata"]["labels"][key] = PickText({"1", "2"});
  }
  for (const std::string& name : PickSome({"x/a", "x/b", "x/c"})) {
    pod["metadata"]["finalizers"].push_back(name);
  }
  for (const std::string& name : PickSome({"a", "b", "c"})) {
    Json container = {{"name", name}, {"image", PickText({"1", "2"})}};
    for (const std::string& arg : PickSome({"-a", "-b"})) container["args"].push_back(arg);
    for (const std::string& variable : PickSome({"A", "B", "C"})) {
      container["env"].push_back({{"name", variable}, {"value", PickText({"1", "2"})}});
    }
    pod["spec"]["containers"].push_back(container);
  }
  for (const std::string& name : PickSome({"v", "w"})) {
    Json volume = kube::Yaml(PickText({"emptyDir: {medium: Memory}", "secret: {secretName: s}"}));
    volume["name"] = name;
    pod["spec"]["volumes"].push_back(volume);
  }
  return pod;
}

}  // namespace arcsim::types
