// Why no scale set has a job's labels.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

Strings LabelsOf(const kube::Object& scale_set) {
  Strings labels = ToStrings(At(scale_set.spec(), "runnerScaleSetLabels"));
  labels.insert(labels.begin(), ScaleSetName(scale_set));
  return labels;
}

// The legacy objects of a kind whose runners have the job's labels.
std::vector<kube::Object> LegacyServing(const Inquiry& inquiry, std::string_view kind,
                                        const event::Job& job) {
  std::vector<kube::Object> serving;
  for (const auto& [key, object] : inquiry.state().objects(kind)) {
    const Json& spec = kind == "Runner" ? object.spec() : At(object.spec(), "template", "spec");
    Strings labels = ToStrings(At(spec, "labels"));
    labels.insert(labels.end(), {"self-hosted", "linux", "x64"});
    if (Lacking(labels, job.runs_on).empty()) serving.push_back(object);
  }
  return serving;
}

std::optional<Explanation> WhyNoLegacyRunner(const Inquiry& inquiry, const event::Job& job) {
  const std::vector<kube::Object> runners = LegacyServing(inquiry, "Runner", job);
  for (const kube::Object& runner : runners) {
    const auto why = WhyUnfit(inquiry, runner);
    if (why && !why->tentative) return why->Behind(Mention(runner) + " is not online");
  }
  if (!runners.empty()) {
    return Explanation{{"every runner with those labels is busy, or is for another repository"},
                       "add replicas"};
  }
  for (const char* kind : {"RunnerReplicaSet", "RunnerDeployment"}) {
    const std::vector<kube::Object> owners = LegacyServing(inquiry, kind, job);
    if (owners.empty()) continue;
    const kube::Object& owner = *std::ranges::max_element(owners, {}, &kube::Object::created);
    if (At(owner.spec(), "replicas") == 0)
      return Explanation{{Mention(owner) + " has 0 replicas"}, "add replicas"};
    return WhyUnattended(inquiry, owner).Behind(Mention(owner) + " has no runner");
  }
  return std::nullopt;
}

}  // namespace

Strings Lacking(const Strings& offered, const Strings& wanted) {
  Strings lacking = wanted;
  std::erase_if(lacking, [&](const std::string& label) {
    return std::ranges::any_of(offered, std::bind_front(EqualIgnoringCase, label));
  });
  return lacking;
}

bool Serves(const kube::Object& scale_set, const event::Job& job) {
  return job.scale_set.empty() ? Lacking(LabelsOf(scale_set), job.runs_on).empty()
                               : job.scale_set == ScaleSetName(scale_set);
}

Explanation WhyUnserved(const Inquiry& inquiry, const event::Job& job) {
  if (auto why = WhyNoLegacyRunner(inquiry, job)) return *std::move(why);
  const std::string none = "no scale set or runner has the labels " + Join(job.runs_on, ", ");
  for (const auto& [id, deletion] : inquiry.lives().deletions()) {
    if (id.first == "AutoscalingRunnerSet" && Serves(deletion.object, job)) {
      return WhyDeleted(inquiry, deletion).Behind(none);
    }
  }
  Strings known;
  for (const auto& [key, scale_set] : inquiry.state().objects("AutoscalingRunnerSet")) {
    const Strings labels = LabelsOf(scale_set);
    if (const Strings lacking = Lacking(labels, job.runs_on); lacking.size() < job.runs_on.size()) {
      return {
          {none, fmt::format("{} lacks {}", Mention(scale_set), Join(lacking, ", "))},
          fmt::format("write `runs-on: {}`, or add the labels to scaleSetLabels", labels.front())};
    }
    std::ranges::copy(labels, std::back_inserter(known));
  }
  if (known.empty()) return {{none}, "install a scale set of that name"};
  const auto near =
      job.runs_on.empty() ? std::nullopt : NearestSpelling(job.runs_on.front(), known);
  return {{none},
          near ? fmt::format("write `runs-on: {}`", *near)
               : "correct runs-on, or install such a scale set; there is " + Join(known, ", ")};
}

}  // namespace arcsim::sim
