#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "sim/world/world.h"

namespace arcsim::sim {

// Watches a run for what the model passes over, and gives one note for each sort: for a row of
// NotModelledTable, and for a leniency of format 1 that the run leans on.
class ModelNotes {
 public:
  // Both outlive it.
  ModelNotes(Trace& trace, const WorldOptions& options);

  // Those so far, in the order in which they arose.
  const Strings& notes() const { return notes_; }
  // From now on, each new note is also given to this.
  void OnNote(std::function<void(const std::string&)> handler) { on_note_ = std::move(handler); }
  // Notes the limits that something has outlasted without any further event.
  void CheckTimeLimits(Time now);

 private:
  void Observe(const event::ObjectChanged& change);
  void ObserveLenientPod(const kube::Object& pod);
  void Observe(Time now, const event::Job& job);
  void Observe(Time now, const event::Runner& runner);
  void CheckTimeLimitOf(const event::Job& job, Time now);
  void CheckOfflineLimit(std::int64_t runner, Time now);
  void Add(std::string_view subject, std::string_view note);
  void AddLeniency(std::string_view subject, std::string_view what);

  const WorldOptions& options_;
  Strings notes_;
  std::set<std::string, std::less<>> given_;
  std::function<void(const std::string&)> on_note_;
  // The rest is kept only in format 1.
  std::map<std::int64_t, event::Job> open_jobs_;
  // By id: since when each registered runner has been offline, if it is.
  std::map<std::int64_t, std::optional<Time>> runners_;
  std::deque<Time> registrations_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
