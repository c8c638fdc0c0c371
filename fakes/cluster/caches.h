#pragma once

#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

#include "core/client/informer.h"
#include "core/runtime/task_group.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::cluster {

// The entries of a map by Key that are in one namespace.
template <class Map>
auto InNamespace(Map& map, const std::string& ns) {
  return std::ranges::subrange(map.lower_bound({.ns = ns}), map.lower_bound({.ns = ns + '\0'}));
}

// The informers that the cluster's components share: one for each kind served, Events aside. They
// follow CRDs as those come and go.
class Caches {
 public:
  // The Resource lives as long as the Caches.
  using Handler = std::function<void(const kube::Resource&, const kube::Change&)>;

  Caches(kube::Client& client, const apiserver::ApiServer& api_server, Random random);

  // For a built-in kind. Add handlers and indexes before the clock runs.
  kube::Informer& Of(const kube::Resource& resource);
  std::vector<const kube::Informer*> All() const;
  // The kind with this group and name, or null if it is not served.
  const kube::Resource* FindKind(std::string_view group, std::string_view kind) const;

  // Call these two before the clock runs.
  void OnAnyChange(Handler handler) { handlers_.push_back(std::move(handler)); }
  void OnNewKind(std::function<void()> handler) { kind_handlers_.push_back(std::move(handler)); }

  // Ends once every kind served now has been listed.
  Task<> Synced() { return synced_.Wait(); }

 private:
  struct Running {
    Running(kube::Client& client, Random random, const kube::Resource& resource)
        : informer(client, random, resource, {.streaming_list = true, .renews_watches = false}),
          task(client.clock()) {}

    kube::Informer informer;
    TaskGroup task;
  };
  struct Kind {
    kube::Resource resource;
    std::unique_ptr<Running> running;  // Null once the kind is no longer served.
  };

  std::map<std::string, kube::Resource> Discover() const;
  void StartNewKinds();
  void StopOldKinds();
  Task<> AwaitFirstLists(std::vector<kube::Informer*> informers);

  kube::Client& client_;
  const apiserver::ApiServer& api_server_;
  Random random_;
  std::vector<Handler> handlers_;
  std::vector<std::function<void()>> kind_handlers_;
  std::map<std::string, Kind> kinds_;
  Latch synced_;
  Timer start_;
  Timer stop_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
