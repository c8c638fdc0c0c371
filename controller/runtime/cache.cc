#include "controller/runtime/cache.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::runtime {

std::vector<kube::Object> Cache::Index::Find(std::string_view ns, std::string_view value) const {
  const std::string qualified = fmt::format("{}/{}", ns, value);
  std::vector<kube::Object> found;
  for (const kube::Informer::Index* part : parts_) {
    for (const auto& [key, object] : part->Find(qualified)) found.push_back(object);
  }
  return found;
}

Cache::Cache(kube::Client& client, Random& random, const kube::Resource& resource,
             Strings namespaces, const kube::Informer::Options& options)
    : namespaces_(resource.namespaced ? std::move(namespaces) : Strings()) {
  for (const std::string& ns : namespaces_.empty() ? Strings{""} : namespaces_) {
    kube::Informer::Options scoped = options;
    scoped.selection.ns = ns;
    informers_.emplace_back(client, random.Fork(), resource, std::move(scoped));
  }
}

void Cache::OnChange(const std::function<void(const kube::Change&)>& handler) {
  for (kube::Informer& informer : informers_) informer.OnChange(handler);
}

const Cache::Index& Cache::AddIndex(const kube::Informer::Index::Function& function) {
  const auto qualified = [function](const kube::Object& object) {
    const std::string value = function(object);
    return value.empty() ? value : object.ns() + "/" + value;
  };
  Index& index = indexes_.emplace_back();
  for (kube::Informer& informer : informers_) index.parts_.push_back(&informer.AddIndex(qualified));
  return index;
}

void Cache::Start(TaskGroup& tasks) {
  if (std::exchange(started_, true)) return;
  for (kube::Informer& informer : informers_) tasks.Spawn(informer.Run());
}

Task<> Cache::WaitUntilSynced() {
  for (kube::Informer& informer : informers_) co_await informer.synced().Wait();
}

bool Cache::synced() {
  return std::ranges::all_of(informers_, [](auto& informer) { return informer.synced().is_set(); });
}

std::optional<kube::Object> Cache::Find(const kube::Key& key) const {
  for (const kube::Informer& informer : informers_) {
    if (auto found = informer.Get(key)) return found;
  }
  return std::nullopt;
}

Result<kube::Object> Cache::Get(const kube::Key& key) const {
  if (auto found = Find(key)) return *std::move(found);
  if (!namespaces_.empty() && std::ranges::find(namespaces_, key.ns) == namespaces_.end()) {
    return Status::Error(fmt::format("unable to get: {} because of unknown namespace for the cache",
                                     key.ToString()));
  }
  const kube::Resource& kind = resource();
  return Status(404, std::string(kube::kNotFound),
                fmt::format("{}{}{} {} not found", kind.kind, kind.group.empty() ? "" : ".",
                            kind.group, Quote(key.name)));
}

kube::Informer::Index::Function ByController(const kube::Resource& owner) {
  return [api_version = owner.api_version(), kind = owner.kind](const kube::Object& object) {
    const Json& controller = object.controller();
    const bool owned =
        Text(controller, "kind") == kind && Text(controller, "apiVersion") == api_version;
    return owned ? Text(controller, "name") : std::string();
  };
}

}  // namespace arcsim::runtime
