#include "sim/scenario/size_limit.h"

#include <array>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/kube/object.h"

namespace arcsim::sim {
namespace {

// The resources that keep a number of pods running, each with the field of its spec that says so.
constexpr std::array<std::pair<std::string_view, const char*>, 5> kPodCountFields = {{
    {"deployments", "replicas"},
    {"replicasets", "replicas"},
    {"autoscalingrunnersets", "minRunners"},
    {"runnerdeployments", "replicas"},
    {"runnerreplicasets", "replicas"},
}};

}  // namespace

SizeLimit::SizeLimit(Clock& clock, Trace& trace, Limits limits)
    : clock_(clock),
      limits_(limits),
      subscription_(trace.On<event::ObjectChanged>(
          [this](Time /*now*/, const event::ObjectChanged& change) { Note(change); })) {}

void SizeLimit::Note(const event::ObjectChanged& change) {
  const std::string_view resource = change.resource;
  const int growth = change.before == nullptr ? 1 : change.after == nullptr ? -1 : 0;
  if (resource != "events") objects_ += growth;
  if (resource == "pods") pods_ += growth;
  if (refusal_ || change.after == nullptr) return;
  if (pods_ > limits_.pods) return Refuse("the cluster has too many pods", limits_.pods, "pods");
  if (objects_ > limits_.objects)
    return Refuse("the cluster has too many objects", limits_.objects, "objects");
  for (const auto& [name, field] : kPodCountFields) {
    const std::int64_t wanted = name == resource ? Int(*change.after, "spec", field) : 0;
    if (wanted <= limits_.pods) continue;
    const kube::Object object(change.after);
    Refuse(fmt::format("{} {} has `{}: {}`", object.kind(), object.key().ToString(), field, wanted),
           limits_.pods, "pods");
  }
}

// It is thrown from the clock, where no simulated program is in the way to catch it.
void SizeLimit::Refuse(const std::string& excess, std::int64_t limit, std::string_view unit) {
  refusal_ = clock_.At(
      clock_.Now(), [message = fmt::format("{}, and arcsim's limit is {} {} at once", excess, limit,
                                           unit)] { throw InputError(message); });
}

}  // namespace arcsim::sim
