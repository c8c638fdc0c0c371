#include "controller/scaleset/objects/metadata.h"

#include <algorithm>

#include "controller/github/config_url.h"
#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "controller/runtime/panic.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

std::string ToLabelValue(const Settings& settings, const std::string& text) {
  constexpr std::size_t kLongest = 63;
  constexpr std::string_view kCutMark = "-trim";
  if (text.size() > kLongest) return text.substr(0, kLongest - kCutMark.size()).append(kCutMark);
  return settings.traits.trims_url_labels ? std::string(Trim(text, "-_.")) : text;
}

}  // namespace

Json NewObject(const kube::Key& key) {
  Json object;
  Json& metadata = object["metadata"];
  metadata["namespace"] = key.ns;
  metadata["name"] = key.name;
  return object;
}

Json NewObject(const kube::Key& key, const kube::Object& owner) {
  Json object = NewObject(key);
  object["metadata"]["ownerReferences"].push_back(kube::ControllerReference(owner));
  return object;
}

Json NewGeneratedObject(const std::string& prefix, const kube::Object& owner) {
  Json object = NewObject(owner.key(), owner);
  object["metadata"].erase("name");
  object["metadata"]["generateName"] = prefix;
  return object;
}

Json Overlaid(const Json& base, const Json& over) {
  Json merged = AsEntries(base);
  for (const auto& [key, value] : AsEntries(over)) merged[key] = value;
  return merged;
}

Json PropagatedLabels(const Settings& settings, const Json& base, const Json& over) {
  if (!settings.traits.propagates_labels) return AsEntries(over);
  Json labels = Overlaid(base, over);
  for (const std::string& prefix : settings.excluded_label_prefixes) {
    labels.MutableEntries().EraseIf(
        [&](const auto& label) { return label.first.starts_with(prefix); });
  }
  return labels;
}

Json ScaleSetNameLabels(const kube::Key& scale_set) {
  return Json::object({{names::kScaleSetNameLabel, scale_set.name},
                       {names::kScaleSetNamespaceLabel, scale_set.ns}});
}

Result<Json> UrlLabels(const Settings& settings, std::string_view url) {
  ARCSIM_ASSIGN(const actions::ConfigUrl parsed,
                actions::ParseConfigUrl(url).WithContext("failed to parse github config from url"));
  Json labels = Json::object();
  const auto add = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) labels[label] = ToLabelValue(settings, value);
  };
  add(names::kEnterpriseLabel, parsed.enterprise);
  add(names::kOrganizationLabel, parsed.organization);
  add(names::kRepositoryLabel, parsed.repository);
  return labels;
}

Result<Json> ComponentLabels(const Settings& settings, const ScaleSet& scale_set,
                             std::string_view component) {
  Json own = ScaleSetNameLabels(scale_set.key());
  own[names::kPartOfLabel] = names::kScaleSetChart;
  own[names::kComponentLabel] = component;
  own[names::kVersionLabel] = scale_set.label(names::kVersionLabel);
  ARCSIM_ASSIGN(const Json from_url, UrlLabels(settings, scale_set.github().url())
                                         .WithContext("failed to apply GitHub URL labels"));
  return Overlaid(PropagatedLabels(settings, scale_set.labels(), own), from_url);
}

void ApplyResourceMeta(const Settings& settings, const Json& resource_meta, Json& object) {
  if (resource_meta.is_null() || !settings.traits.applies_resource_meta) return;
  Json& metadata = object["metadata"];
  // ARC writes its own annotations into a copy of the user's map, even if there is no such map.
  if (Has(metadata, "annotations") && !Has(resource_meta, "annotations") &&
      !settings.traits.tolerates_labels_only_meta) {
    throw runtime::Panic::NilMap();
  }
  Json labels = PropagatedLabels(settings, At(resource_meta, "labels"), At(metadata, "labels"));
  Json annotations = Overlaid(At(resource_meta, "annotations"), At(metadata, "annotations"));
  if (!labels.empty() || Has(metadata, "labels")) metadata["labels"] = std::move(labels);
  if (!annotations.empty()) metadata["annotations"] = std::move(annotations);
}

}  // namespace arcsim::scaleset
