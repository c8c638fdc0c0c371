#include "fakes/apiserver/storage/table.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

// The bounds of a real server's watch cache.
constexpr std::size_t kLeastHistory = 100;
constexpr std::size_t kMostHistory = 100 * std::size_t{1024};
constexpr Duration kHistoryAge = 75s;

// Indexes are made on demand and cost every write something, so their number is limited.
constexpr std::size_t kMostIndexes = 8;
constexpr std::size_t kIndexedFromSize = 32;
// Interning costs time at every write, which is worth it only where there is much memory to save.
constexpr std::size_t kInternedFromObjects = 25'000;

const std::string& LabelOf(const SharedJson& object, std::string_view label) {
  static const Json kNothing;
  return Text(object ? *object : kNothing, "metadata", "labels", label);
}

// The reverse of StorageKey. A namespace has no slash in its name.
kube::KeyView PartsOf(std::string_view key) {
  const std::size_t slash = key.find('/');
  if (slash == std::string_view::npos) return {"", key};
  return {key.substr(0, slash), key.substr(slash + 1)};
}

// Most writes change the status alone, so that is the quickest way to tell two versions apart.
bool SameVersion(const Json& a, const Json& b) {
  return At(a, "status") == At(b, "status") && a == b;
}

}  // namespace

std::string StorageKey(std::string_view ns, std::string_view name) {
  return Concatenate({ns, ns.empty() ? "" : "/", name});
}

void SetRevision(Json& object, Revision revision) {
  object["metadata"]["resourceVersion"] = std::to_string(revision);
}

SharedJson Change::DeletedObject() const {
  if (SharedJson shared = deleted_object.lock()) return shared;
  Json object = *before;
  SetRevision(object, revision);
  SharedJson shared = Share(std::move(object));
  deleted_object = shared;
  return shared;
}

Table::Table(StoreContext& context, std::string group, std::string resource)
    : context_(context), group_(std::move(group)), resource_(std::move(resource)) {}

Table::EntryKey::operator kube::KeyView() const { return PartsOf(text); }

const Table::SortedEntries& Table::Sorted() const {
  return sorted_.Read([this](SortedEntries& sorted) {
    for (Entries::value_type& entry : entries_) sorted.emplace(entry.first.text, &entry);
  });
}

SharedJson Table::Find(std::string_view ns, std::string_view name) const {
  const auto found = entries_.find(kube::KeyView(ns, name));
  return found == entries_.end() ? nullptr : found->second.served;
}

std::vector<SharedJson> Table::In(std::string_view ns) const {
  std::vector<SharedJson> objects;
  if (entries_.empty()) return objects;
  const std::string prefix = StorageKey(ns, "");
  for (auto it = Sorted().lower_bound(prefix);
       it != Sorted().end() && it->first.starts_with(prefix); ++it) {
    objects.push_back(it->second->second.served);
  }
  return objects;
}

void Table::Scan(const Range& range, Revision revision, const Visitor& visit) {
  if (history_.empty() || history_.back().revision <= revision) {
    ScanPresent(range, visit);
    return;
  }
  std::map<std::string_view, SharedJson> past;
  ScanPresent(range, [&](const std::string& key, const SharedJson& object) {
    past.emplace(key, object);
    return true;
  });
  for (auto it = history_.rbegin(); it != history_.rend() && it->revision > revision; ++it) {
    if (it->key.starts_with(range.prefix) && it->key >= range.from) past[it->key] = it->before;
  }
  for (const auto& [key, object] : past) {
    if (object && !visit(std::string(key), object)) return;
  }
}

void Table::ScanPresent(const Range& range, const Visitor& visit) {
  const std::string& start = std::max(range.prefix, range.from);
  if (!range.key.empty()) {
    const auto found = entries_.find(PartsOf(range.key));
    if (found != entries_.end() && range.key >= start)
      visit(found->first.text, found->second.served);
    return;
  }
  const bool worth_indexing = entries_.size() >= kIndexedFromSize && indexes_.size() < kMostIndexes;
  if (!range.label_value.empty() && (worth_indexing || indexes_.contains(range.label))) {
    const LabelIndex& index = IndexOf(range.label);
    for (auto it = index.lower_bound({range.label_value, start});
         it != index.end() && it->first == range.label_value &&
         it->second.starts_with(range.prefix);
         ++it) {
      if (!visit(it->second, entries_.find(PartsOf(it->second))->second.served)) return;
    }
    return;
  }
  for (auto it = Sorted().lower_bound(start);
       it != Sorted().end() && it->first.starts_with(range.prefix); ++it) {
    const auto& [key, entry] = *it->second;
    if (!visit(key.text, entry.served)) return;
  }
}

const Table::LabelIndex& Table::IndexOf(const std::string& label) {
  const auto [index, added] = indexes_.try_emplace(label);
  if (added) {
    for (const auto& [key, entry] : entries_) {
      const std::string& value = LabelOf(entry.served, label);
      if (!value.empty()) index->second.emplace(value, key.text);
    }
  }
  return index->second;
}

SharedJson Table::Put(Json object, const std::string& user, Json served) {
  const Json& metadata = At(object, "metadata");
  const kube::KeyView id(Text(metadata, "namespace"), Text(metadata, "name"));
  std::string key = StorageKey(id.ns, id.name);
  auto known = entries_.find(id);
  if (known == entries_.end()) {
    ++context_.objects;
    known = entries_.try_emplace({key}).first;
    if (SortedEntries* sorted = sorted_.ForChange()) sorted->emplace(known->first.text, &*known);
  }
  Entry& entry = known->second;
  if (entry.stored && SameVersion(*entry.stored, object)) return entry.served;

  const Revision revision = ++context_.revision;
  SharedJson before = std::move(entry.served);
  SetRevision(object, revision);
  if (context_.objects >= kInternedFromObjects) {
    object = context_.interner.Intern(std::move(object), entry.stored ? *entry.stored : Json());
  }
  entry.served = entry.stored = Share(std::move(object));
  if (!served.is_null()) {
    SetRevision(served, revision);
    entry.served = Share(std::move(served));
  }
  Record({revision, context_.clock.Now(), std::move(key), std::move(before), entry.served}, user);
  return entry.served;
}

void Table::Remove(std::string_view ns, std::string_view name, const std::string& user) {
  const auto found = entries_.find(kube::KeyView(ns, name));
  if (found == entries_.end()) return;
  if (SortedEntries* sorted = sorted_.ForChange()) sorted->erase(found->first.text);
  auto node = entries_.extract(found);
  --context_.objects;
  Record({++context_.revision, context_.clock.Now(), std::move(node.key().text),
          std::move(node.mapped().served), nullptr},
         user);
}

void Table::DecodeAgain(const std::function<void(Json&)>& decode, const std::string& user) {
  for (const auto& [key, held] : Sorted()) {
    Entry& entry = held->second;
    Json decoded = *entry.stored;
    decode(decoded);
    if (decoded == *entry.served) continue;
    SharedJson before = std::exchange(entry.served, Share(std::move(decoded)));
    context_.trace.Emit(event::ObjectChanged{group_, resource_, before, entry.served, user});
  }
  ForgetHistory();
}

void Table::ForgetHistory() {
  history_.clear();
  oldest_ = context_.revision;
  Notify(nullptr);
}

Table::Subscription Table::Subscribe(Subscriber subscriber) {
  std::erase_if(subscribers_, [](const Subscription& known) { return known.use_count() == 1; });
  Subscription subscription = std::make_shared<Subscriber>(std::move(subscriber));
  subscribers_.push_back(subscription);
  return subscription;
}

void Table::Record(Change change, const std::string& user) {
  for (auto& [label, index] : indexes_) {
    const std::string& before = LabelOf(change.before, label);
    const std::string& after = LabelOf(change.after, label);
    if (before == after) continue;
    index.erase({before, change.key});
    if (!after.empty()) index.emplace(after, change.key);
  }
  context_.trace.Emit(event::ObjectChanged{group_, resource_, change.before, change.after, user});
  Notify(&change);

  const Time stale = change.time - kHistoryAge;
  history_.push_back(std::move(change));
  while (history_.size() > kMostHistory ||
         (history_.size() > kLeastHistory && history_.front().time < stale)) {
    oldest_ = history_.front().revision;
    context_.old_versions.Add(std::move(history_.front().before));
    history_.pop_front();
  }
}

void Table::Notify(const Change* change) {
  for (const Subscription& subscriber : subscribers_) {
    if (subscriber.use_count() > 1) (*subscriber)(change);
  }
}

}  // namespace arcsim::apiserver
