#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "controller/runtime/cache.h"
#include "controller/runtime/controller.h"
#include "controller/runtime/panic.h"
#include "core/client/client.h"
#include "core/net/process.h"

namespace arcsim::runtime {

// Runs controllers over shared caches, as controller-runtime's manager does.
class Manager {
 public:
  struct Options {
    // The namespaces that the caches watch. Empty means the whole cluster.
    Strings namespaces;
    bool streaming_list = false;
    // If set, every cached object must pass it. See kube::Informer::Options.
    std::function<Status(const kube::Object&)> decode;
    kube::WorkQueue::Options queue;
    // If this is false, a Panic in a reconciler ends the process.
    bool recover_panics = false;
    // The name of the Lease, in the pod's namespace, to hold before reconciling. Empty for none.
    std::string leader_election_id;
    bool lease_requests_time_out = false;
  };

  // `client` must outlive the manager.
  Manager(Process& process, kube::Client& client, Options options);

  // Call these three before Run. All callers that ask for a kind share one cache.
  Cache& CacheOf(const kube::Resource& resource);
  // Fills this kind's cache before anything else starts, for however long that takes. A Go manager
  // does so for each kind that has a field index.
  void Preload(const kube::Resource& resource);
  // A failed reconcile is logged as "Reconciler error", and retried with backoff.
  Controller& AddController(const kube::Resource& resource, kube::WorkQueue::Reconciler reconcile,
                            int workers = 1);

  // Returns the exit code: 0 when the process is asked to stop; 1 if the other caches have not
  // synced after two minutes, or the Lease is lost; and 2 for a panic that is not recovered.
  Task<int> Run();
  // Makes Run return 2, for a panic in a task that is not a reconcile.
  void Crash(const Panic& panic);

 private:
  Task<> Lead(TaskGroup& tasks);
  Task<> StartControllers(TaskGroup& tasks);
  Task<> SyncCaches();
  Task<> AwaitStop();
  Task<Result<kube::Next>> Reconcile(Controller& controller, kube::Key key);
  void Fail(const Status& cause);
  void Exit(int code);

  Process& process_;
  kube::Client& client_;
  Options options_;
  std::list<Cache> caches_;
  std::vector<Cache*> preloaded_;
  std::list<Controller> controllers_;
  Latch exited_;
  int exit_code_ = 0;
};

}  // namespace arcsim::runtime
