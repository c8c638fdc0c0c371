#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/base/text_order.h"
#include "core/kube/object_set.h"
#include "core/runtime/trace.h"
#include "sim/history/job_table.h"

namespace arcsim::sim {

// The present state of a world, built up from its trace. Reading it costs no request and no time.
class State {
 public:
  using Objects = kube::ObjectMap;

  explicit State(Trace& trace);
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  // It is valid until the next event.
  const Objects& objects(std::string_view kind) const { return OfKind(kind).sorted(); }
  std::size_t Count(std::string_view kind) const { return OfKind(kind).size(); }
  const std::map<std::string, kube::ObjectSet, TextLess>& objects_by_kind() const {
    return objects_;
  }
  // Null if there is no such object.
  const kube::Object* Find(std::string_view kind, kube::KeyView key) const {
    return OfKind(kind).Find(key);
  }

  // The pods that run either of ARC's controllers.
  const Objects& controller_pods() const { return controller_pods_; }
  const JobTable& jobs() const { return jobs_; }
  const std::map<std::int64_t, event::Runner>& runners() const { return runners_; }
  const std::map<std::int64_t, event::ScaleSet>& scale_sets() const { return scale_sets_; }

  // The kind and plural of every CRD that was ever stored.
  const StringMap& custom_kinds() const { return custom_kinds_; }

 private:
  void Note(const event::ObjectChanged& change);
  void NotePod(const kube::Object& pod, const event::ObjectChanged& change);
  const kube::ObjectSet& OfKind(std::string_view kind) const;

  std::map<std::string, kube::ObjectSet, TextLess> objects_;
  Objects controller_pods_;
  JobTable jobs_;
  std::map<std::int64_t, event::Runner> runners_;
  std::map<std::int64_t, event::ScaleSet> scale_sets_;
  StringMap custom_kinds_;
  Trace::Subscription subscription_;
};

// The object as it is after the change or, if it was removed, as it last was.
kube::Object Latest(const event::ObjectChanged& change);

}  // namespace arcsim::sim
