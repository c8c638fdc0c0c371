#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/runtime/trace.h"
#include "reports/timeline.h"
#include "sim/history/object_recorder.h"

namespace arcsim::sim {

// Keeps what the HTML report shows of a run.
class TimelineRecorder {
 public:
  explicit TimelineRecorder(Trace& trace, HistoryLimits limits = {});
  TimelineRecorder(const TimelineRecorder&) = delete;
  TimelineRecorder& operator=(const TimelineRecorder&) = delete;

  // Stops recording. Call it once.
  reports::Timeline Finish(Time now);

 private:
  void Note(Time now, const event::Job& job);
  void Note(Time now, const event::Runner& runner);
  void Note(Time now, const event::ObjectChanged& change);
  void Note(Time now, const event::LogLine& line);
  void Note(Time now, const event::Milestone& milestone);
  void Note(Time /*now*/, const auto& /*other*/) {}

  reports::Timeline timeline_;
  ObjectRecorder objects_;
  // Where the timeline has each track.
  std::map<std::int64_t, std::size_t> jobs_;
  std::map<std::int64_t, std::size_t> runners_;
  std::map<std::string, std::size_t> pods_by_uid_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
