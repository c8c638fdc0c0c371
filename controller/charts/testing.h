#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "controller/charts/charts.h"
#include "core/base/yaml.h"

namespace arcsim::charts {

inline Json Yaml(std::string_view text) { return ParseYamlValue(text); }

inline Installation ControllerWith(std::string_view values, std::string version = "0.14.2") {
  return {
      .release = {std::move(version)}, .name = "arc", .ns = "arc-systems", .values = Yaml(values)};
}

// With a URL, a token and the controller's account, unless `values` has its own.
inline Installation ScaleSetWith(std::string_view values, std::string version = "0.14.2") {
  Json all = Yaml(R"(
    githubConfigUrl: https://github.com/acme/
    githubConfigSecret: {github_token: secret}
    controllerServiceAccount: {name: controller, namespace: arc-systems})");
  const Json given = Yaml(values);
  for (const auto& [key, value] : AsEntries(given)) all[key] = value;
  return {.chart = Chart::kScaleSet,
          .release = {std::move(version)},
          .name = "linux",
          .ns = "arc-runners",
          .values = std::move(all)};
}

// "Kind/name" to object.
inline Json RenderByName(const Installation& installation) {
  const Result<Manifests> rendered = Render(installation);
  if (!rendered.ok()) {
    ADD_FAILURE() << rendered.status().message();
    return nullptr;
  }
  Json objects;
  for (const Json& object : rendered->objects) {
    objects[Text(object, "kind") + "/" + Text(object, "metadata", "name")] = object;
  }
  return objects;
}

inline Strings KeysOf(const Json& map) {
  Strings keys;
  for (const auto& [key, value] : AsEntries(map)) keys.push_back(key);
  return keys;
}

inline Strings NamesOf(const Json& list) {
  Strings names;
  for (const Json& item : AsItems(list)) names.push_back(Text(item, "name"));
  return names;
}

inline std::string RefusalOf(const Installation& installation) {
  const Status status = Render(installation).status();
  return status.ok() ? "accepted" : status.message();
}

}  // namespace arcsim::charts
