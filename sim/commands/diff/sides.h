#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/commands/diff/comparison.h"
#include "sim/commands/diff/record.h"
#include "sim/exec/tested_arc.h"

namespace arcsim::diff {

// The two things that are compared: the model with real binaries, one build with another, or the
// model with a record of real binaries. Many threads may use one at once.
class Sides {
 public:
  // What `base` leaves out is as in `build`. `record` is a path, or empty. Throws InputError.
  Sides(const exec::Options& build, exec::Options base, const std::string& record);

  const SideNames& names() const { return names_; }
  // Each side reads the scenarios for itself, since each may have charts of its own.
  sim::LoadOptions AdjustLeft(sim::LoadOptions options) const;
  sim::LoadOptions AdjustRight(sim::LoadOptions options) const;

  struct Played {
    RunSummary left;
    RunSummary right;
    Strings notes;
  };
  // Plays one scenario, as each side has read it. If the left is invalid, the right is not played.
  Played Play(const sim::Scenario& left, const sim::Scenario& right) const;

 private:
  SideNames names_;
  // Null for the model.
  std::unique_ptr<exec::TestedArc> base_;
  std::unique_ptr<exec::TestedArc> build_;
  std::optional<Record> record_;
};

}  // namespace arcsim::diff
