#include "core/base/json_parse.h"
#include "core/kube/selector.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {
namespace {

const Json& SelectedPod() {
  static const Json pod = Json::parse(R"({
    "metadata": {"name": "a", "labels": {"app": "web", "tier": "", "size": "3"}},
    "spec": {"hostNetwork": true, "priority": 7, "containers": [{"name": "main"}]}})");
  return pod;
}

bool TryLabels(const Result<kube::LabelSelector>& selector) {
  if (!selector.ok()) return false;
  const Json& labels = At(SelectedPod(), "metadata", "labels");
  const bool selected = selector->Matches(labels);
  if (selector->requirements().empty()) return true;
  const Result<kube::LabelSelector> reread = kube::LabelSelector::Parse(selector->ToString());
  ARCSIM_CHECK(reread.ok() && reread->Matches(labels) == selected);
  return true;
}

bool TryFields(const Result<kube::FieldSelector>& selector) {
  if (!selector.ok()) return false;
  ARCSIM_CHECK(selector->Matches(SelectedPod()) || !selector->empty());
  return true;
}

}  // namespace

bool FuzzSelectors(std::string_view input) {
  const Result<Json> object = ParseJson(input);
  const bool as_object = object.ok() && TryLabels(kube::LabelSelector::FromObject(*object));
  const bool as_labels = TryLabels(kube::LabelSelector::Parse(input));
  const bool as_fields = TryFields(kube::FieldSelector::Parse(input));
  return as_object || as_labels || as_fields;
}

}  // namespace arcsim::fuzz
