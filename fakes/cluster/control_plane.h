#pragma once

#include <deque>
#include <string>

#include "core/client/work_queue.h"
#include "fakes/cluster/caches.h"
#include "fakes/cluster/cluster.h"
#include "fakes/cluster/event_recorder.h"

namespace arcsim::cluster {

// How long a component that has no work queue waits to repeat a request that failed.
inline constexpr Duration kRetryPeriod = 10s;

// The API client and Event recorder of one component, such as the scheduler. Its requests and its
// Events carry that component's name. Cheap to copy.
class ComponentClient {
 public:
  ComponentClient(EventRecorder::Source& source, EventRecorder& recorder)
      : source_(&source), recorder_(&recorder) {}

  kube::Client& api() const { return source_->client; }
  // Sends `body` to a subresource of an object. A refusal comes back as its Status.
  Task<Result<Response>> Send(std::string method, const kube::Resource& resource,
                              const kube::Key& key, std::string_view subresource, Json body) const;
  // Deletes with a UID precondition, which spares a newer object of the same name. One that is
  // already gone is a success.
  Task<Status> Delete(const kube::Resource& resource, kube::Object object,
                      Json options = nullptr) const;
  // The same, tried until it succeeds.
  Task<> DeleteWithRetries(const kube::Resource& resource, kube::Object object,
                           Json options = nullptr) const;
  // Merges `patch` into an object, unless that has changed since it was read.
  Task<Result<kube::Object>> PatchIfUnchanged(const kube::Resource& resource,
                                              const kube::Object& object, Json patch) const;
  Task<Result<kube::Object>> PatchStatusIfUnchanged(const kube::Resource& resource,
                                                    const kube::Object& object, Json status) const;
  // As PatchStatusIfUnchanged, but `status` is the whole of it.
  Task<Result<kube::Object>> ReplaceStatusIfUnchanged(const kube::Resource& resource,
                                                      const kube::Object& object,
                                                      Json status) const;
  // As PatchStatusIfUnchanged, but writes only if a field of `status` differs. Zero is the same as
  // absent.
  Task<Status> ReportStatus(const kube::Resource& resource, kube::Object object, Json status) const;

  void RecordNormal(const kube::Object& about, const EventDetails& details) const {
    recorder_->Record(*source_, about, "Normal", details);
  }
  void RecordWarning(const kube::Object& about, const EventDetails& details) const {
    recorder_->Record(*source_, about, "Warning", details);
  }

 private:
  EventRecorder::Source* source_;
  EventRecorder* recorder_;
};

struct Identity {
  std::string user;
  // The user agent, which names the manager of the fields that it writes.
  std::string program;
  // The source of its Events.
  std::string component;
  std::string host;
};

// What the cluster's components share. It outlives them.
class ControlPlane {
 public:
  ControlPlane(const Surroundings& surroundings, Random random);

  Clock& clock() const { return clock_; }
  Caches& caches() { return caches_; }
  Random ForkRandom() { return random_.Fork(); }

  ComponentClient ClientFor(const Identity& identity);
  // As a controller of kube-controller-manager, under its ServiceAccount.
  ComponentClient ClientForController(const std::string& name);

 private:
  kube::Client Connect(const std::string& user, const std::string& program);

  Clock& clock_;
  apiserver::ApiServer& api_server_;
  Transport& transport_;
  Random random_;
  kube::Client informer_client_;
  Caches caches_;
  std::deque<EventRecorder::Source> sources_;
  EventRecorder recorder_;
};

// A work queue and its worker, which starts once the caches are filled. Declare it last.
class ReconcileLoop {
 public:
  ReconcileLoop(ControlPlane& plane, kube::WorkQueue::Reconciler reconcile);

  void Add(const kube::Key& key) { queue_.Add(key); }
  void AddAfter(const kube::Key& key, Duration delay) { queue_.AddAfter(key, delay); }

 private:
  Task<> Run(Caches& caches, kube::WorkQueue::Reconciler reconcile);

  kube::WorkQueue queue_;
  TaskGroup worker_;
};

}  // namespace arcsim::cluster
