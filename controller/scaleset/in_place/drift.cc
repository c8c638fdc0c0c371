#include "controller/scaleset/in_place/drift.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/scaleset/objects/metadata.h"
#include "core/kube/merge_patch.h"

namespace arcsim::scaleset::in_place {
namespace {

// Empty text is a value: it is what many labels and node selectors have.
bool IsEmpty(const Json& value) {
  if (!value.is_object()) return value.is_null() || (value.is_array() && value.empty());
  return std::ranges::all_of(AsEntries(value),
                             [](const auto& field) { return IsEmpty(field.second); });
}

bool HasWantedFields(const Json& stored, const Json& wanted) {
  if (IsEmpty(wanted) || (wanted.is_string() && AsText(wanted).empty())) return true;
  if (wanted.is_object()) {
    return std::ranges::all_of(AsEntries(wanted), [&](const auto& field) {
      return HasWantedFields(At(stored, field.first), field.second);
    });
  }
  if (!wanted.is_array()) return stored == wanted;
  const Json::array_t& items = AsItems(stored);
  return items.size() >= wanted.size() &&
         std::equal(items.begin(), items.begin() + std::ssize(wanted), AsItems(wanted).begin(),
                    HasWantedFields);
}

}  // namespace

bool SameIgnoringEmpty(const Json& a, const Json& b) {
  if (a == b) return true;
  if (a.is_array() && b.is_array())
    return std::ranges::equal(AsItems(a), AsItems(b), SameIgnoringEmpty);
  if (!a.is_object() || !b.is_object()) return IsEmpty(a) && IsEmpty(b);
  return std::ranges::all_of(AsEntries(a),
                             [&](const auto& field) {
                               return SameIgnoringEmpty(field.second, At(b, field.first));
                             }) &&
         std::ranges::all_of(AsEntries(b), [&](const auto& field) {
           return a.contains(field.first) || IsEmpty(field.second);
         });
}

bool ListenerSpecDiffers(const Listener& listener, const Json& wanted) {
  Json spec = At(wanted, "spec");
  spec["phase"] = At(listener.spec(), "phase");
  return !SameIgnoringEmpty(listener.spec(), spec);
}

bool PodNeedsRecreation(const kube::Object& pod, const Json& wanted) {
  if (pod.annotation(names::kConfigVersionAnnotation) !=
      Text(wanted, "metadata", "annotations", names::kConfigVersionAnnotation)) {
    return true;
  }
  for (const Json& container : Items(wanted, "spec", "containers")) {
    const Json& stored = FindItem(At(pod.spec(), "containers"), "name", Text(container, "name"));
    // Ports come from a flag, so only this shows that one has been taken away.
    const bool extra_ports = Items(stored, "ports").size() > Items(container, "ports").size();
    if (extra_ports || !HasWantedFields(stored, container)) return true;
  }
  Json rest = At(wanted, "spec");
  rest.erase("containers");
  return !HasWantedFields(pod.spec(), rest);
}

Json WithMergedMetadata(const Settings& settings, const kube::Object& object, const Json& wanted) {
  Json merged = object.json();
  const auto set = [&](std::string_view field, Json entries) {
    if (!SameIgnoringEmpty(entries, At(object.metadata(), field))) {
      merged["metadata"][field] = std::move(entries);
    }
  };
  set("labels", PropagatedLabels(settings, object.labels(), At(wanted, "metadata", "labels")));
  set("annotations", Overlaid(object.annotations(), At(wanted, "metadata", "annotations")));
  return merged;
}

Task<Step> PatchIfChanged(Context& context, const kube::Resource& resource, kube::Object& object,
                          Json updated) {
  if (SameIgnoringEmpty(object.json(), updated)) co_return Step::Continue();
  co_return co_await context.Patch(resource, object, kube::MakeMergePatch(object.json(), updated));
}

}  // namespace arcsim::scaleset::in_place
