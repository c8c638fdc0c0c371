#include "fakes/cluster/caches.h"

#include <set>

namespace arcsim::cluster {
namespace {

// An informer runs this long after its CRD is gone, so that it sees the last objects deleted.
constexpr Duration kInformerLinger = 1s;

std::string KindId(const kube::Resource& resource) {
  return resource.api_version() + "/" + resource.plural + "/" + resource.kind;
}

}  // namespace

Caches::Caches(kube::Client& client, const apiserver::ApiServer& api_server, Random random)
    : client_(client),
      api_server_(api_server),
      random_(random),
      synced_(client.clock()),
      tasks_(client.clock()) {
  StartNewKinds();
  Of(kube::kCustomResourceDefinitions).OnChange([this](const kube::Change&) {
    start_ = client_.clock().After(0s, [this] { StartNewKinds(); });
    stop_ = client_.clock().After(kInformerLinger, [this] { StopOldKinds(); });
  });
  std::vector<kube::Informer*> first;
  first.reserve(kinds_.size());
  for (auto& [id, kind] : kinds_) first.push_back(&kind.running->informer);
  tasks_.Spawn(AwaitFirstLists(std::move(first)));
}

kube::Informer& Caches::Of(const kube::Resource& resource) {
  const auto found = kinds_.find(KindId(resource));
  ARCSIM_CHECK(found != kinds_.end() && found->second.running);
  return found->second.running->informer;
}

std::vector<const kube::Informer*> Caches::All() const {
  std::vector<const kube::Informer*> all;
  for (const auto& [id, kind] : kinds_) {
    if (kind.running) all.push_back(&kind.running->informer);
  }
  return all;
}

const kube::Resource* Caches::FindKind(std::string_view group, std::string_view kind) const {
  for (const auto& [id, known] : kinds_) {
    const bool matches = known.resource.kind == kind && known.resource.group == group;
    if (matches && known.running) return &known.resource;
  }
  return nullptr;
}

std::map<std::string, kube::Resource> Caches::Discover() const {
  std::map<std::string, kube::Resource> preferred;
  std::set<std::pair<std::string, std::string>> seen = {{"", "events"},
                                                        {"events.k8s.io", "events"}};
  for (const kube::Resource& resource : api_server_.Resources()) {
    if (seen.emplace(resource.group, resource.plural).second) {
      preferred.emplace(KindId(resource), resource);
    }
  }
  return preferred;
}

void Caches::StartNewKinds() {
  bool started = false;
  for (const auto& [id, resource] : Discover()) {
    Kind& kind = kinds_[id];
    if (kind.running) continue;
    kind.resource = resource;
    kind.running = std::make_unique<Running>(client_, random_.Fork(), resource);
    kind.running->informer.OnChange([this, &kind](const kube::Change& change) {
      for (const Handler& handler : handlers_) handler(kind.resource, change);
    });
    kind.running->task.Spawn(kind.running->informer.Run());
    started = true;
  }
  if (!started) return;
  for (const auto& handler : kind_handlers_) handler();
}

void Caches::StopOldKinds() {
  const auto served = Discover();
  for (auto& [id, kind] : kinds_) {
    if (!served.contains(id)) kind.running.reset();
  }
}

Task<> Caches::AwaitFirstLists(std::vector<kube::Informer*> informers) {
  for (kube::Informer* informer : informers) co_await informer->synced().Wait();
  synced_.Set();
}

}  // namespace arcsim::cluster
