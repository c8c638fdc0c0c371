#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/json_disposer.h"
#include "core/base/json_interner.h"
#include "core/base/sorted_on_demand.h"
#include "core/base/text_order.h"
#include "core/kube/key_index.h"
#include "core/runtime/trace.h"

namespace arcsim::apiserver {

using Revision = std::int64_t;

// What the tables of one server share.
struct StoreContext {
  Clock& clock;
  Trace& trace;
  Revision revision = 0;  // Of the latest write.
  // How many objects all the tables hold.
  std::size_t objects = 0;
  JsonInterner interner;
  JsonDisposer old_versions;
};

struct Change {
  // The object of a DELETED watch event: `before`, with this change's resourceVersion. All watchers
  // share one copy.
  SharedJson DeletedObject() const;

  Revision revision = 0;
  Time time;
  std::string key;
  SharedJson before;  // Null for a creation.
  SharedJson after;   // Null for a removal.
  mutable std::weak_ptr<const Json> deleted_object;
};

// Where an object sorts: "namespace/name", or the name alone.
std::string StorageKey(std::string_view ns, std::string_view name);

// The objects of one resource, and their recent history. It checks nothing.
class Table {
 public:
  // Part of a table. All keys of a namespace start with StorageKey(ns, "").
  struct Range {
    std::string prefix;
    std::string from;  // Keys before this one are left out.
    // Hints: the scan may leave out objects with other keys, or without this label value.
    std::string key;
    std::string label;
    std::string label_value;
  };
  // Returns whether to go on.
  using Visitor = std::function<bool(const std::string& key, const SharedJson& object)>;
  // Is given each change, or null when the history is lost. It must not write to the table.
  using Subscriber = std::function<void(const Change*)>;
  // The subscriber is called for as long as this is kept. It is destroyed later, so it should own
  // nothing.
  using Subscription = std::shared_ptr<Subscriber>;

  Table(StoreContext& context, std::string group, std::string resource);

  bool empty() const { return entries_.empty(); }
  // Null if there is none.
  SharedJson Find(std::string_view ns, std::string_view name) const;
  // All objects if `ns` is empty.
  std::vector<SharedJson> In(std::string_view ns) const;
  // Visits, in key order, the objects that there were at `revision`, which is at least oldest().
  void Scan(const Range& range, Revision revision, const Visitor& visit);

  // Creates or replaces the object under the next revision, unless it is unchanged.
  // Readers get `served` instead if that is given: the object as it comes out of decoding.
  SharedJson Put(Json object, const std::string& user, Json served = nullptr);
  void Remove(std::string_view ns, std::string_view name, const std::string& user);
  // Serves what `decode` makes of each stored object from now on, and forgets the history.
  void DecodeAgain(const std::function<void(Json&)>& decode, const std::string& user);

  // The history holds every change after oldest().
  Revision oldest() const { return oldest_; }
  const std::deque<Change>& history() const { return history_; }
  void ForgetHistory();

  [[nodiscard]] Subscription Subscribe(Subscriber subscriber);

 private:
  // A storage key, which is looked up by its namespace and name.
  struct EntryKey {
    operator kube::KeyView() const;

    std::string text;
  };
  struct Entry {
    SharedJson stored;
    SharedJson served;
  };
  using Entries = kube::KeyIndex<Entry, EntryKey>;
  // By the text of each key.
  using SortedEntries = std::map<std::string_view, Entries::value_type*, TextLess>;
  // The keys of the objects that have each value of one label.
  using LabelIndex = std::set<std::pair<std::string, std::string>>;

  const SortedEntries& Sorted() const;
  void ScanPresent(const Range& range, const Visitor& visit);
  const LabelIndex& IndexOf(const std::string& label);
  void Record(Change change, const std::string& user);
  void Notify(const Change* change);

  StoreContext& context_;
  std::string group_;
  std::string resource_;
  mutable Entries entries_;
  mutable SortedOnDemand<SortedEntries> sorted_;
  std::map<std::string, LabelIndex> indexes_;
  std::deque<Change> history_;
  Revision oldest_ = 0;
  // Those that no one else holds have ended.
  std::vector<Subscription> subscribers_;
};

// Sets metadata.resourceVersion.
void SetRevision(Json& object, Revision revision);

}  // namespace arcsim::apiserver
