#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/time.h"

namespace arcsim::reports {

// The life of a step, a fault, a job, a runner or a pod: one bar of the timeline.
struct Track {
  struct Phase {
    Time from;
    std::string state;
  };

  std::string name;
  // Its scale set or namespace, or the labels that a job asks for.
  std::string group;
  // The runner that took a job.
  std::string runner;
  // Each lasts until the next, and there is at least one.
  std::vector<Phase> phases;
  std::optional<Time> ended;
  // How it ended, or what last held it up.
  std::string remark;
};

// Events of one kind that take no time, such as logged errors. Past a limit they are only counted.
struct Marks {
  struct Mark {
    Time time;
    std::string text;
  };

  std::vector<Mark> kept;
  std::size_t left_out = 0;
};

// One write to an object.
struct Revision {
  Time time;
  std::string user;
  // "created", "updated" or "removed".
  std::string change;
  // JSON text, or "" if there is none or it was not kept. For a creation it is the object. For an
  // update it is a list of {path, before, after}, without the side on which the field is absent.
  std::string detail;
  // How many writes between the one before and this one were not kept.
  std::size_t left_out = 0;
};

struct ObjectHistory {
  std::string kind;
  std::string ns;
  std::string name;
  std::vector<Revision> revisions;
  // JSON text of the object at the end, if it is still there and has changed.
  std::string latest;
};

// What the HTML report shows of one scenario's run. All of it is redacted.
struct Timeline {
  Time began;
  Time ended;
  std::vector<Track> steps;
  std::vector<Track> faults;
  std::vector<Track> jobs;
  std::vector<Track> runners;
  std::vector<Track> pods;
  Marks strikes;
  Marks errors;
  std::vector<ObjectHistory> objects;
  // How many of the objects have only the times of their creation and removal left.
  std::size_t abridged_objects = 0;
};

// The form that the page reads: JSON with times in milliseconds from `began`, deflated, in base64.
std::string PackTimeline(const Timeline& timeline);

}  // namespace arcsim::reports
