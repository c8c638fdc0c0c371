#pragma once

#include "controller/scaleset/reconcilers/context.h"

// How a stored object is compared with the wanted one, field by field, and patched to fit.
namespace arcsim::scaleset::in_place {

// Whether the two are equal, if null and empty lists and maps count as absent.
bool SameIgnoringEmpty(const Json& a, const Json& b);

// The phase does not count, since it is not derived from the scale set.
bool ListenerSpecDiffers(const Listener& listener, const Json& wanted);

// Whether a listener's pod lacks something that `wanted` sets. What admission adds does not count:
// other fields, other containers, and items at the end of a list.
bool PodNeedsRecreation(const kube::Object& pod, const Json& wanted);

// `object` with the labels and annotations of `wanted` added. It keeps its others, except labels
// that have an excluded prefix.
Json WithMergedMetadata(const Settings& settings, const kube::Object& object, const Json& wanted);

// Patches `object` to be `updated`, and replaces it with the reply. Continues if they were the
// same.
Task<Step> PatchIfChanged(Context& context, const kube::Resource& resource, kube::Object& object,
                          Json updated);

}  // namespace arcsim::scaleset::in_place
