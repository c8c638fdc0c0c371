#include "sim/commands/calibrate/measure.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.h"
#include "sim/commands/calibrate/pod_starts.h"

namespace arcsim::calibrate {
namespace {

using PodStarts = std::map<kube::Key, PodStart>;
using Samples = std::vector<double>;

constexpr std::size_t kLeastPods = 5;
constexpr std::size_t kLeastNodes = 3;
constexpr double kSigmasToP95 = 1.645;
// Pods that have waited for a node are all bound to it at once.
constexpr Duration kBindingTime = 10s;

// Each sample is a difference of two times in whole seconds. That leaves their mean as it was, and
// adds 1/6 to their variance, so a short stage is worked out from those two and not from ranks.
StageTime StageTimeOf(Samples samples) {
  const double median = MeanBetween(samples, 0.4, 0.6);
  if (median >= 5 && samples.size() >= 20) return {median, MeanBetween(samples, 0.925, 0.975)};
  // One pod that was stuck must not decide the result.
  const double most = 3 * MeanBetween(samples, 0.6, 0.8) + 2;
  for (double& sample : samples) sample = std::min(sample, most);
  const double mean = MeanBetween(samples, 0, 1);
  if (mean < kShortestMeasurable) return {mean, mean};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double variance =
      std::max(0.0, squares / static_cast<double>(samples.size() - 1) - 1.0 / 6);
  const double sigma = std::sqrt(std::log1p(variance / (mean * mean)));
  const double middle = mean * std::exp(-sigma * sigma / 2);
  return {middle, middle * std::exp(kSigmasToP95 * sigma)};
}

// Clocks that disagree can put an end before its beginning.
void AddSample(std::optional<Time> from, std::optional<Time> to, Samples& samples) {
  if (from && to && *to >= *from - 1s) samples.push_back(ToSeconds(*to - *from));
}

class DumpMeter {
 public:
  explicit DumpMeter(const dump::ClusterDump& dump) : dump_(dump), pods_(ReadPodStarts(dump)) {
    for (const auto& [key, pod] : pods_) {
      has_triggers_ = has_triggers_ || pod.triggered_scale_up;
      if (!pod.scheduled) continue;
      Time& first = first_bindings_.try_emplace(pod.node, *pod.scheduled).first->second;
      first = std::min(first, *pod.scheduled);
      if (pod.has_events) oldest_event_ = std::min(oldest_event_, *pod.scheduled);
    }
  }

  bool has_events() const { return oldest_event_ != Time::max(); }

  // Without its Events, a pod that waited long may have been waiting for room.
  Samples Scheduling() const {
    Samples samples;
    for (const auto& [key, pod] : pods_) {
      if (!pod.created || !pod.scheduled || pod.found_unschedulable || pod.has_claims) continue;
      if (pod.has_events || *pod.scheduled - *pod.created < kBindingTime)
        AddSample(pod.created, pod.scheduled, samples);
    }
    return samples;
  }

  std::size_t NewNodes() const {
    std::set<std::string> nodes;
    for (const auto& [key, pod] : pods_) {
      if (BeganWaitingForItsNode(pod)) nodes.insert(pod.node);
    }
    return nodes.size();
  }

  // A sample for each new node: the longest that one of its first pods waited. If a pod asks for a
  // node and then finds room on an old one, a later pod gets that node early, so for a while the
  // waits are shorter than a node takes.
  Samples NodeProvisioning() const {
    std::set<Time> spare_nodes_asked_for;
    for (const auto& [key, pod] : pods_) {
      const std::optional<Time> asked =
          has_triggers_ ? pod.triggered_scale_up : pod.found_unschedulable;
      if (asked && pod.scheduled && !BeganWaitingForItsNode(pod))
        spare_nodes_asked_for.insert(*asked);
    }
    std::map<std::string, double> longest;
    for (const auto& [key, pod] : pods_) {
      const std::optional<Time> began = BeganWaitingForItsNode(pod);
      if (!began) continue;
      const auto spare = spare_nodes_asked_for.lower_bound(*began - 10min);
      if (spare != spare_nodes_asked_for.end() && *spare < *began - kBindingTime) continue;
      longest[pod.node] = std::max(longest[pod.node], ToSeconds(*pod.scheduled - *began));
    }
    Samples samples;
    for (const auto& [node, seconds] : longest) samples.push_back(seconds);
    return samples;
  }

  // A sample for each node and image. An older node may have pulled it before the Events begin.
  Samples ImagePulls() const {
    std::map<std::pair<std::string, std::string>, Duration> longest;
    for (const auto& [key, pod] : pods_) {
      for (const auto& [image, took] : pod.pulls) {
        Duration& kept = longest[{pod.node, image}];
        kept = std::max(kept, took);
      }
    }
    Samples samples;
    for (const auto& [place, took] : longest) {
      if (place.first.empty()) continue;
      if (took >= kShortestDownload || ShowsFirstPodsOf(place.first))
        samples.push_back(ToSeconds(took));
    }
    return samples;
  }

  // The model takes this long for each init container, and then for the runner's.
  Samples ContainerStarts() const {
    Samples samples;
    for (const auto& [key, pod] : pods_) {
      if (!pod.scheduled || !pod.started || *pod.started < *pod.scheduled) continue;
      if (!pod.has_events && !HadImageAt(pod.node, *pod.scheduled)) continue;
      samples.push_back(ToSeconds(*pod.started - *pod.scheduled - pod.pulling) /
                        static_cast<double>(pod.init_containers.size() + 1));
    }
    return samples;
  }

  Samples VolumeProvisioning() const {
    std::map<kube::Key, std::map<std::string, std::optional<Time>>> claims;
    for (const auto& [key, event] : dump_.Of(kube::kEvents)) {
      const Json& about = At(event.json(), "involvedObject");
      // A pod's ephemeral claim is named for the pod and the volume.
      if (Text(about, "kind") == "PersistentVolumeClaim" &&
          Contains(Text(about, "name"), "-runner-"))
        claims[{key.ns, Text(about, "name")}][Text(event.json(), "reason")] = TimeOfEvent(event);
    }
    Samples samples;
    for (auto& [key, times] : claims)
      AddSample(times["Provisioning"], times["ProvisioningSucceeded"], samples);
    return samples;
  }

  // With no minRunners, a job is already waiting when its runner comes online, and starts at once.
  void MatchJobs(const Replay& history, Samples& connecting, Samples& exiting) const {
    std::map<std::string, const PodStart*> by_name;
    for (const auto& [key, pod] : pods_) by_name[key.name] = &pod;
    Samples waits;
    for (const ReplayedJob& job : history.jobs) {
      const auto pod = by_name.find(job.past.runner);
      const auto limits = history.limits.find(job.scale_set);
      if (pod == by_name.end() || limits == history.limits.end() || !job.past.wait) continue;
      const Time started = job.past.queued + *job.past.wait;
      if (limits->second.min == 0 && pod->second->started &&
          started >= *pod->second->started - 1s) {
        connecting.push_back(ToSeconds(started - *pod->second->started));
        waits.push_back(ToSeconds(*job.past.wait));
      }
      if (job.past.duration)
        AddSample(started + *job.past.duration, pod->second->finished, exiting);
    }
    if (connecting.empty()) return;
    // Even so a runner can be left over, and then a job takes it sooner than one could connect.
    const double quick = MeanBetween(connecting, 0.1, 0.4);
    Samples kept;
    for (std::size_t i = 0; i < waits.size(); ++i) {
      if (waits[i] >= quick) kept.push_back(connecting[i]);
    }
    connecting = std::move(kept);
  }

 private:
  std::optional<Time> CreationOfNode(const std::string& name) const {
    const kube::Object* node = dump_.Find(kube::kNodes, {.name = name});
    return node != nullptr ? std::optional(node->created()) : std::nullopt;
  }

  // Nothing unless it was among the first pods of a new node. Where an autoscaler says which pods
  // it acted for, only those count, since others came when the node was on its way.
  std::optional<Time> BeganWaitingForItsNode(const PodStart& pod) const {
    std::optional<Time> began = pod.created ? pod.created : pod.found_unschedulable;
    if (has_triggers_) began = pod.triggered_scale_up;
    if (!began || !pod.scheduled || *pod.scheduled > first_bindings_.at(pod.node) + kBindingTime)
      return std::nullopt;
    const std::optional<Time> node_created = CreationOfNode(pod.node);
    return (node_created ? *node_created >= *began : has_triggers_) ? began : std::nullopt;
  }

  // The Events of several dumps have gaps, in which a node may have come.
  bool ShowsFirstPodsOf(const std::string& node) const {
    const std::optional<Time> node_created = CreationOfNode(node);
    const auto bound = first_bindings_.find(node);
    return node_created && *node_created > oldest_event_ && bound != first_bindings_.end() &&
           bound->second < *node_created + 5min;
  }

  bool HadImageAt(const std::string& node, Time time) const {
    const std::optional<Time> node_created = CreationOfNode(node);
    return (node_created && *node_created + 1h < time) ||
           std::ranges::any_of(pods_, [&](const auto& other) {
             return other.second.node == node && other.second.started &&
                    other.second.started < time;
           });
  }

  const dump::ClusterDump& dump_;
  PodStarts pods_;
  std::map<std::string, Time> first_bindings_;
  Time oldest_event_ = Time::max();
  bool has_triggers_ = false;
};

}  // namespace

Measurements Measure(const dump::ClusterDump& dump, const Replay& history) {
  const DumpMeter meter(dump);
  Measurements measured{.new_nodes = meter.NewNodes(), .has_events = meter.has_events()};
  const auto add = [&](Timing timing, const Samples& samples, std::size_t least) {
    if (samples.size() >= least)
      measured.timings[NameOf(timing)] = {StageTimeOf(samples), samples.size()};
  };
  Samples connecting;
  Samples exiting;
  meter.MatchJobs(history, connecting, exiting);
  add(&Timings::schedule, meter.Scheduling(), kLeastPods);
  add(&Timings::node_provision, meter.NodeProvisioning(), kLeastNodes);
  add(&Timings::image_pull, meter.ImagePulls(), kLeastNodes);
  add(&Timings::container_start, meter.ContainerStarts(), kLeastPods);
  add(&Timings::volume_provision, meter.VolumeProvisioning(), kLeastPods);
  add(&Timings::runner_connect, connecting, kLeastPods);
  add(&Timings::runner_exit, exiting, kLeastPods);
  return measured;
}

}  // namespace arcsim::calibrate
