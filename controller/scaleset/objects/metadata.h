#pragma once

#include <string_view>

#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

// How labels and annotations flow from a scale set to the objects made for it.
namespace arcsim::scaleset {

// A new object with only a namespace and a name, and perhaps its controller.
Json NewObject(const kube::Key& key);
Json NewObject(const kube::Key& key, const kube::Object& owner);
// The same, with a `generateName` in place of a name.
Json NewGeneratedObject(const std::string& prefix, const kube::Object& owner);

// The entries of `base`, and over them those of `over`. Either may be null.
Json Overlaid(const Json& base, const Json& over);
// The same for labels, without those that have an excluded prefix. Releases that do not propagate
// labels give only `over`.
Json PropagatedLabels(const Settings& settings, const Json& base, const Json& over);

// The two labels that name a scale set.
Json ScaleSetNameLabels(const kube::Key& scale_set);
// The enterprise, organization and repository of a config URL, where it has them.
Result<Json> UrlLabels(const Settings& settings, std::string_view url);
// The labels of a scale set's listener or runner set.
Result<Json> ComponentLabels(const Settings& settings, const ScaleSet& scale_set,
                             std::string_view component);

// Adds the labels and annotations of `resource_meta`, which may be null, to `object`, whose own
// keys win. It panics, as ARC does, if `object` has annotations and `resource_meta` has none.
void ApplyResourceMeta(const Settings& settings, const Json& resource_meta, Json& object);

}  // namespace arcsim::scaleset
