#include "fakes/cluster/drain.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/runtime/await.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {
namespace {

constexpr Duration kEvictionRetry = 5s;
constexpr Duration kDeletionPoll = 1s;
constexpr int kRefusedByBudget = 429;

Status CheckEvictable(const std::vector<kube::Object>& pods, const DrainOptions& options) {
  Strings with_local_storage;
  Strings unmanaged;
  for (const kube::Object& pod : pods) {
    if (Pod(pod).IsFinished()) continue;
    const bool has_empty_dir = std::ranges::any_of(
        Items(pod.spec(), "volumes"), [](const Json& volume) { return Has(volume, "emptyDir"); });
    if (has_empty_dir && !options.delete_empty_dir_data) {
      with_local_storage.push_back(pod.key().ToString());
    } else if (pod.controller().is_null() && !options.force) {
      unmanaged.push_back(pod.key().ToString());
    }
  }
  if (!with_local_storage.empty()) {
    return Status::Error(
        "cannot delete Pods with local storage (use --delete-emptydir-data to override): " +
        Join(with_local_storage, ", "));
  }
  if (unmanaged.empty()) return {};
  return Status::Error("cannot delete Pods that declare no controller (use --force to override): " +
                       Join(unmanaged, ", "));
}

Task<Status> RequestEviction(kube::Client& client, const kube::Object& pod) {
  const Json eviction = {{"apiVersion", "policy/v1"},
                         {"kind", "Eviction"},
                         {"metadata", {{"name", pod.name()}, {"namespace", pod.ns()}}}};
  const Result<Response> reply =
      co_await client.Send({.method = "POST",
                            .path = kube::PathOf(kube::kPods, pod.key()) + "/eviction",
                            .body = Share(eviction)});
  co_return reply.status().Ignoring(kube::kNotFound);
}

Task<Status> EvictAndWait(kube::Client& client, kube::Object pod, Duration timeout) {
  Clock& clock = client.clock();
  const Time deadline = clock.Now() + timeout;
  const std::string which = fmt::format("{} -n {}", Quote(pod.name()), Quote(pod.ns()));
  const Status late = Status::Error("global timeout reached: " + FormatDuration(timeout));
  while (true) {
    const Status evicted = co_await RequestEviction(client, pod);
    if (evicted.ok()) break;
    if (evicted.code() != kRefusedByBudget)
      co_return evicted.WithContext("error when evicting pods/" + which);
    if (clock.Now() >= deadline) {
      co_return late.WithContext(
          fmt::format("error when evicting pods/{} ({})", which, evicted.message()));
    }
    co_await clock.Sleep(kEvictionRetry);
  }
  while (true) {
    const Result<kube::Object> seen = co_await client.Get(kube::kPods, pod.key());
    if (!seen.ok() || seen->uid() != pod.uid()) co_return seen.status().Ignoring(kube::kNotFound);
    if (clock.Now() >= deadline) {
      co_return late.WithContext(fmt::format("error when waiting for pod {} to terminate", which));
    }
    co_await clock.Sleep(kDeletionPoll);
  }
}

}  // namespace

Task<Status> Drain(kube::Client& client, std::string node, DrainOptions options) {
  const Json cordon = {{"spec", {{"unschedulable", true}}}};
  ARCSIM_CO_TRY(co_await client.Patch(kube::kNodes, {.name = node}, cordon));
  ARCSIM_CO_ASSIGN(const kube::ObjectList pods,
                   co_await client.List(kube::kPods, {.fields = "spec.nodeName=" + node}));
  ARCSIM_CO_TRY(CheckEvictable(pods.items, options));
  std::deque<Awaited<Status>> evictions;
  for (const kube::Object& pod : pods.items) {
    evictions.emplace_back(client.clock(), EvictAndWait(client, pod, options.timeout));
  }
  Status first_failure;
  for (Awaited<Status>& eviction : evictions) {
    co_await eviction.Wait();
    if (first_failure.ok()) first_failure = *eviction.outcome();
  }
  co_return first_failure;
}

}  // namespace arcsim::cluster
