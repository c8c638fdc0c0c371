#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text_index.h"
#include "core/client/client.h"
#include "core/kube/object_set.h"
#include "core/runtime/log.h"
#include "core/runtime/random.h"
#include "core/runtime/sync.h"

namespace arcsim::kube {

// An addition has no `before`, and a removal no `after`.
struct Change {
  std::optional<Object> before;
  std::optional<Object> after;
  // The object was there when the informer started.
  bool initial = false;

  const Object& latest() const { return after ? *after : *before; }
};

struct InformerOptions {
  Selection selection;
  // Starts with a watch that sends the initial objects, and lists only if that is refused.
  bool streaming_list = false;
  Log log;
  // Asks the server to end each watch after 5 to 10 minutes, as client-go does.
  bool renews_watches = true;
  // Fails for an object that the program's types cannot hold, which breaks the list or watch.
  std::function<Status(const Object&)> decode;
};

// A cache of one kind, kept by list and watch as client-go keeps it: it can be stale, it reconnects
// with backoff, and it lists again when its version has expired.
class Informer {
 public:
  using Options = InformerOptions;

  // Groups the cached objects by a function of each. Those for which it gives "" are left out.
  class Index {
   public:
    using Function = std::function<std::string(const Object&)>;
    explicit Index(Function function) : function_(std::move(function)) {}

    // Valid until the caller next suspends.
    const ObjectMap& Find(std::string_view value) const;

   private:
    friend class Informer;
    void Apply(const Change& change);

    Function function_;
    TextIndex<ObjectSet> groups_;
  };

  Informer(Client& client, Random random, Resource resource, Options options = {});

  // Call these two before Run. A handler is called once the cache holds the change, and never for
  // an object whose resourceVersion is unchanged.
  void OnChange(std::function<void(const Change&)> handler);
  const Index& AddIndex(Index::Function function);

  // Runs until cancelled.
  Task<> Run();
  // Set once the first list is in the cache.
  Latch& synced() { return synced_; }

  std::optional<Object> Get(const Key& key) const;
  // Valid until the caller next suspends.
  const ObjectMap& objects() const { return objects_.sorted(); }
  const Resource& resource() const { return resource_; }

 private:
  Task<Status> ListAndWatch();
  Task<Result<std::shared_ptr<Stream>>> OpenWatch(Params query);
  Task<Result<std::shared_ptr<Stream>>> StreamInitialObjects();
  Task<Status> ListInitialObjects();
  Task<Status> ConsumeWatch(std::shared_ptr<Stream> stream);
  Task<> BackOff();
  Status Decode(const Object& object) const;
  void Replace(const std::vector<Object>& objects);
  void Store(const Object& object, bool removed);

  Client& client_;
  Random random_;
  Resource resource_;
  Options options_;
  Latch synced_;
  ObjectSet objects_;
  std::list<Index> indexes_;
  std::vector<std::function<void(const Change&)>> handlers_;
  std::string resource_version_;
  Duration backoff_{};
  Time backoff_started_{};
};

}  // namespace arcsim::kube
