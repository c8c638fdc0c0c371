// Argo CD with automatic pruning and no self-healing: it deletes what carries its tracking label,
// has no owner, and is not in the repository.

#include <map>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/client/informer.h"
#include "core/client/work_queue.h"
#include "core/runtime/task_group.h"
#include "fakes/addons/programs.h"

namespace arcsim::addons {
namespace {

constexpr std::string_view kTrackingLabel = "argocd.argoproj.io/instance";
// From an application's going out of sync to the sync that prunes it.
constexpr Duration kSyncDelay = 5s;

bool IsExemptFromPruning(const kube::Object& object) {
  return !object.owners().empty() || object.IsBeingDeleted() ||
         Contains(object.annotation("argocd.argoproj.io/sync-options"), "Prune=false") ||
         Contains(object.annotation("argocd.argoproj.io/compare-options"), "IgnoreExtraneous");
}

// Prunes the objects of one kind.
class Pruner {
 public:
  Pruner(Process& process, kube::Client& client, const IsDeclared& is_declared,
         const kube::Resource& resource)
      : client_(client),
        log_(process.log),
        is_declared_(is_declared),
        tracked_(client, process.random.Fork(), resource,
                 {.selection = {.labels = std::string(kTrackingLabel)},
                  .streaming_list = true,
                  .renews_watches = false}),
        queue_(process.clock, {}),
        tasks_(process.clock) {
    tracked_.OnChange([this](const kube::Change& change) {
      if (change.after && !IsExemptFromPruning(*change.after))
        queue_.AddAfter(change.after->key(), kSyncDelay);
    });
    tasks_.Spawn(tracked_.Run());
    tasks_.Spawn(queue_.Work(std::bind_front(&Pruner::Reconcile, this)));
  }

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key) {
    const kube::Resource& resource = tracked_.resource();
    const std::optional<kube::Object> object = tracked_.Get(key);
    if (!object || IsExemptFromPruning(*object) || is_declared_(resource.kind, key)) {
      co_return kube::Next::Done();
    }
    const Status deleted =
        co_await client_.Delete(resource, key, {{"propagationPolicy", "Foreground"}});
    ARCSIM_CO_TRY(deleted.Ignoring(kube::kNotFound));
    log_.Info(fmt::format("Pruned {} {} of application {}", resource.kind, key.ToString(),
                          object->label(kTrackingLabel)));
    co_return kube::Next::Done();
  }

  kube::Client& client_;
  Log log_;
  const IsDeclared& is_declared_;
  kube::Informer tracked_;
  kube::WorkQueue queue_;
  TaskGroup tasks_;
};

using KindsByPath = std::map<std::string, kube::Resource>;

Task<Status> DiscoverVersion(kube::Client& client, std::string group, std::string version,
                             KindsByPath& kinds) {
  Request request{.method = "GET",
                  .path = group.empty() ? "/api/" + version : "/apis/" + group + "/" + version};
  ARCSIM_CO_ASSIGN(const Response reply, co_await client.Send(std::move(request)));
  for (const Json& entry : Items(reply.json(), "resources")) {
    const kube::Resource resource{group, version, Text(entry, "name"), Text(entry, "kind"),
                                  Flag(entry, "namespaced")};
    if (ContainsText(At(entry, "verbs"), "watch") && resource.kind != "Event") {
      kinds.emplace(kube::PathOf(resource, {}), resource);
    }
  }
  co_return Status();
}

// The kinds that can be watched, at their groups' preferred versions.
Task<Result<KindsByPath>> Discover(kube::Client& client) {
  KindsByPath kinds;
  ARCSIM_CO_TRY(co_await DiscoverVersion(client, "", "v1", kinds));
  ARCSIM_CO_ASSIGN(const Response groups, co_await client.Send({.method = "GET", .path = "/apis"}));
  for (const Json& group : Items(groups.json(), "groups")) {
    ARCSIM_CO_TRY(co_await DiscoverVersion(client, Text(group, "name"),
                                           Text(group, "preferredVersion", "version"), kinds));
  }
  co_return kinds;
}

// Keeps a Pruner for each kind that is served.
class Application {
 public:
  Application(Process& process, kube::Client& client, IsDeclared is_declared)
      : process_(process),
        client_(client),
        is_declared_(std::move(is_declared)),
        definitions_(client, process.random.Fork(), kube::kCustomResourceDefinitions,
                     {.streaming_list = true, .renews_watches = false}),
        refresh_(process.clock, {}),
        tasks_(process.clock) {
    definitions_.OnChange([this](const kube::Change&) { refresh_.AddAfter({}, 1s); });
    refresh_.Add({});
    tasks_.Spawn(definitions_.Run());
    tasks_.Spawn(refresh_.Work([this](const kube::Key&) { return Refresh(); }));
  }

 private:
  Task<Result<kube::Next>> Refresh() {
    ARCSIM_CO_ASSIGN(const KindsByPath kinds, co_await Discover(client_));
    std::erase_if(pruners_, [&](const auto& entry) { return !kinds.contains(entry.first); });
    for (const auto& [path, resource] : kinds) {
      pruners_.try_emplace(path, process_, client_, is_declared_, resource);
    }
    co_return kube::Next::Done();
  }

  Process& process_;
  kube::Client& client_;
  IsDeclared is_declared_;
  kube::Informer definitions_;
  std::map<std::string, Pruner> pruners_;
  kube::WorkQueue refresh_;
  TaskGroup tasks_;
};

}  // namespace

Task<Status> RunGitops(Process& process, kube::Client& client, IsDeclared is_declared) {
  Application application(process, client, std::move(is_declared));
  co_await process.stop.Wait();
  co_return Status();
}

}  // namespace arcsim::addons
