// Why no scale set has a job's labels.

#include "controller/legacy/views.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

Strings LabelsOf(const scaleset::ScaleSet& scale_set) {
  Strings labels = scale_set.extra_labels();
  labels.insert(labels.begin(), scale_set.github_name());
  return labels;
}

// The legacy objects of one kind whose runners have the job's labels.
std::vector<legacy::View> LegacyObjectsFor(const Snapshot& snapshot, const kube::Resource& resource,
                                           const event::Job& job) {
  std::vector<legacy::View> matching;
  for (const auto& [key, object] : snapshot.state().objects(resource.kind)) {
    // Such a runner only makes the labels known to GitHub, and never takes a job.
    if (!object.annotation(names::kRegistrationOnlyAnnotation).empty()) continue;
    const legacy::View view(object);
    Strings labels = view.runner_labels();
    labels.insert(labels.end(), {"self-hosted", "linux", "x64"});
    if (MissingLabels(labels, job.runs_on).empty()) matching.push_back(view);
  }
  return matching;
}

// Nothing if no legacy object has the job's labels.
std::optional<Explanation> ExplainNoLegacyRunner(const Snapshot& snapshot, const event::Job& job) {
  const auto runners = LegacyObjectsFor(snapshot, names::kLegacyRunners, job);
  for (const legacy::View& runner : runners) {
    const auto why = ExplainRunnerNotOnline(snapshot, runner);
    if (why && !why->inconclusive)
      return why->LeadingTo({"legacy-runner-offline", KindAndName(runner)});
  }
  if (!runners.empty())
    return Explanation({"legacy-runners-busy", JobAndLabels(job)}, {"add-replicas"});
  for (const kube::Resource* resource : {&names::kLegacyReplicaSets, &names::kLegacyDeployments}) {
    const auto owners = LegacyObjectsFor(snapshot, *resource, job);
    if (owners.empty()) continue;
    const legacy::View& owner = *std::ranges::max_element(owners, {}, &kube::Object::created);
    if (owner.replicas() == 0)
      return Explanation({"legacy-zero-replicas", KindAndName(owner)}, {"add-replicas"});
    return ExplainNotReconciled(snapshot, owner)
        .LeadingTo({"legacy-no-runner", KindAndName(owner)});
  }
  return std::nullopt;
}

}  // namespace

Strings MissingLabels(const Strings& offered, const Strings& wanted) {
  Strings missing = wanted;
  std::erase_if(missing, [&](const std::string& label) {
    return std::ranges::any_of(offered, std::bind_front(EqualIgnoringCase, label));
  });
  return missing;
}

bool CanRunJob(const scaleset::ScaleSet& scale_set, const event::Job& job) {
  return job.scale_set.empty() ? MissingLabels(LabelsOf(scale_set), job.runs_on).empty()
                               : job.scale_set == scale_set.github_name();
}

Explanation ExplainLabelsUnmatched(const Snapshot& snapshot, const event::Job& job) {
  if (auto why = ExplainNoLegacyRunner(snapshot, job)) return *std::move(why);
  const Cause unmatched{"labels-unmatched", JobAndLabels(job), {{"labels", job.runs_on}}};
  for (const auto& [id, deletion] : snapshot.lifecycles().deletions()) {
    if (id.first == names::kScaleSets.kind && CanRunJob(scaleset::ScaleSet(deletion.object), job)) {
      return ExplainScaleSetDeleted(snapshot, deletion).LeadingTo(unmatched);
    }
  }
  Strings known;
  for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
    const Strings labels = LabelsOf(scale_set);
    const Strings missing = MissingLabels(labels, job.runs_on);
    if (missing.size() < job.runs_on.size()) {
      const Explanation partial(
          {"scale-set-lacks-labels", KindAndName(scale_set), {{"labels", missing}}},
          {"write-runs-on-or-add-labels", {{"label", labels.front()}}});
      return partial.LeadingTo(unmatched);
    }
    std::ranges::copy(labels, std::back_inserter(known));
  }
  if (known.empty()) return {unmatched, {"install-scale-set"}};
  const auto near =
      job.runs_on.empty() ? std::nullopt : NearestSpelling(job.runs_on.front(), known);
  if (near) return {unmatched, {"write-runs-on", {{"label", *near}}}};
  return {unmatched, {"correct-runs-on", {{"labels", known}}}};
}

}  // namespace arcsim::sim
