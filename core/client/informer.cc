#include "core/client/informer.h"

#include <set>

#include <fmt/format.h>

namespace arcsim::kube {
namespace {

constexpr Duration kFirstBackoff = 800ms;
constexpr Duration kLongestBackoff = 30s;
constexpr Duration kBackoffMemory = 2min;
constexpr int kShortestWatchSeconds = 300;

bool EndsInitialEvents(const Object& bookmark) {
  return bookmark.annotation("k8s.io/initial-events-end") == "true";
}

}  // namespace

const ObjectMap& Informer::Index::Find(std::string_view value) const {
  static const ObjectMap none;
  const auto found = groups_.find(value);
  return found != groups_.end() ? found->second.sorted() : none;
}

void Informer::Index::Apply(const Change& change) {
  const std::string before = change.before ? function_(*change.before) : "";
  const std::string after = change.after ? function_(*change.after) : "";
  if (!before.empty() && before != after) {
    const auto group = groups_.find(before);
    group->second.Remove(*change.before);
    if (group->second.empty()) groups_.erase(group);
  }
  if (!after.empty()) groups_[after].Put(*change.after);
}

Informer::Informer(Client& client, Random random, Resource resource, Options options)
    : client_(client),
      random_(random),
      resource_(std::move(resource)),
      options_(std::move(options)),
      synced_(client.clock()) {}

void Informer::OnChange(std::function<void(const Change&)> handler) {
  handlers_.push_back(std::move(handler));
}

const Informer::Index& Informer::AddIndex(Index::Function function) {
  return indexes_.emplace_back(std::move(function));
}

std::optional<Object> Informer::Get(const Key& key) const {
  const Object* found = objects_.Find(key);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

Task<> Informer::Run() {
  while (true) {
    const Status failure = co_await ListAndWatch();
    if (!failure.Is(kExpired)) {
      options_.log.Error(fmt::format("Failed to watch *{}.{}", resource_.version, resource_.kind),
                         failure);
    }
    co_await BackOff();
  }
}

// Returns only with a failure.
Task<Status> Informer::ListAndWatch() {
  std::shared_ptr<Stream> stream;
  if (options_.streaming_list) {
    auto streamed = co_await StreamInitialObjects();
    if (streamed.ok()) stream = *std::move(streamed);
  }
  if (stream == nullptr) ARCSIM_CO_TRY(co_await ListInitialObjects());
  while (true) {
    if (stream == nullptr) {
      ARCSIM_CO_ASSIGN(stream, co_await OpenWatch({{"resourceVersion", resource_version_}}));
    }
    ARCSIM_CO_TRY(co_await ConsumeWatch(std::exchange(stream, nullptr)));
  }
}

Task<Result<std::shared_ptr<Stream>>> Informer::OpenWatch(Params query) {
  if (options_.renews_watches) {
    const auto timeout = kShortestWatchSeconds + random_.Below(kShortestWatchSeconds);
    query.Add("allowWatchBookmarks", "true");
    query.Add("timeoutSeconds", std::to_string(timeout));
  }
  return client_.Watch(resource_, options_.selection, std::move(query));
}

Task<Result<std::shared_ptr<Stream>>> Informer::StreamInitialObjects() {
  Params query = {{"sendInitialEvents", "true"}, {"resourceVersionMatch", "NotOlderThan"}};
  if (!options_.renews_watches) query.Add("allowWatchBookmarks", "true");
  ARCSIM_CO_ASSIGN(std::shared_ptr<Stream> stream, co_await OpenWatch(std::move(query)));
  std::vector<Object> initial;
  while (const std::optional<Frame> frame = co_await stream->Next()) {
    if (frame->type == "ERROR") co_return FromStatusObject(*frame->object);
    Object object(frame->object);
    if (frame->type != "BOOKMARK") {
      ARCSIM_CO_TRY(Decode(object));
      initial.push_back(std::move(object));
    } else if (EndsInitialEvents(object)) {
      resource_version_ = object.resource_version();
      Replace(initial);
      co_return stream;
    }
  }
  co_return Status::Error("the watch ended before its initial events");
}

Task<Status> Informer::ListInitialObjects() {
  const std::string context =
      fmt::format("failed to list *{}.{}", resource_.version, resource_.kind);
  Params query;
  if (resource_version_.empty()) query = {{"limit", "500"}, {"resourceVersion", "0"}};
  auto list = co_await client_.List(resource_, options_.selection, std::move(query));
  if (!list.ok()) co_return list.status().WithContext(context);
  for (const Object& object : list->items) ARCSIM_CO_TRY(Decode(object).WithContext(context));
  resource_version_ = list->resource_version;
  Replace(list->items);
  co_return Status();
}

// Succeeds if the server ends the watch in the ordinary way.
Task<Status> Informer::ConsumeWatch(std::shared_ptr<Stream> stream) {
  const Time opened = client_.clock().Now();
  bool heard = false;
  while (const std::optional<Frame> frame = co_await stream->Next()) {
    const std::string_view type = frame->type;
    if (type == "ERROR") co_return FromStatusObject(*frame->object);
    const Object object(frame->object);
    if (type != "BOOKMARK") {
      ARCSIM_CO_TRY(Decode(object));
      Store(object, type == "DELETED");
    }
    resource_version_ = object.resource_version();
    heard = true;
  }
  if (heard || client_.clock().Now() - opened >= 1s) co_return Status();
  co_return Status::Error("very short watch: Unexpected watch close");
}

Task<> Informer::BackOff() {
  Clock& clock = client_.clock();
  if (clock.Now() - backoff_started_ > kBackoffMemory) backoff_ = {};
  backoff_started_ = clock.Now();
  backoff_ = std::clamp(2 * backoff_, kFirstBackoff, kLongestBackoff);
  co_await clock.Sleep(Delay::Uniform(backoff_, 2 * backoff_).Sample(random_));
}

Status Informer::Decode(const Object& object) const {
  return options_.decode ? options_.decode(object) : Status();
}

void Informer::Replace(const std::vector<Object>& objects) {
  ObjectMap missing = objects_.sorted();
  for (const Object& object : objects) {
    missing.erase(object.key());
    Store(object, false);
  }
  for (const auto& [key, object] : missing) Store(object, true);
  synced_.Set();
}

void Informer::Store(const Object& object, bool removed) {
  const Change change{.before = removed ? objects_.Remove(object) : objects_.Put(object),
                      .after = removed ? std::nullopt : std::optional(object),
                      .initial = !synced_.is_set()};
  if (removed && !change.before) return;
  if (!removed && change.before && change.before->resource_version() == object.resource_version())
    return;
  for (Index& index : indexes_) index.Apply(change);
  for (const auto& handler : handlers_) handler(change);
}

}  // namespace arcsim::kube
