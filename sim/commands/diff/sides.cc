#include "sim/commands/diff/sides.h"

namespace arcsim::diff {
namespace {

RunSummary SummarizeWith(const exec::TestedArc& arc, const sim::Scenario& paced) {
  return PlayAndSummarize(std::bind_front(&exec::TestedArc::PlayPaced, &arc), paced);
}

RunSummary Unrecorded(const sim::Scenario& scenario) {
  reports::ScenarioResult result = sim::BlankResult(scenario);
  result.verdict = reports::Verdict::kInvalid;
  result.failures.push_back(
      {.location = {scenario.file},
       .message = "the record has no run of this name, variant and seed on " + result.arc});
  return {result};
}

}  // namespace

Sides::Sides(const exec::Options& build, exec::Options base, const std::string& record)
    : build_(std::make_unique<exec::TestedArc>(build)) {
  const bool has_base = !(base.controller + base.listener + base.charts).empty();
  if (!record.empty()) {
    if (build_->has_binaries() || has_base) {
      throw InputError("--against compares the model with a record, so it takes no binaries");
    }
    record_ = Record::Read(record);
    names_.right = "recorded";
    return;
  }
  if (!build_->has_binaries()) {
    throw InputError("`diff` needs --exec-controller, --exec-listener or both");
  }
  if (!has_base) return;
  for (const auto field :
       {&exec::Options::controller, &exec::Options::listener, &exec::Options::charts,
        &exec::Options::clock, &exec::Options::longest_pause}) {
    if ((base.*field).empty()) base.*field = build.*field;
  }
  base_ = std::make_unique<exec::TestedArc>(base);
  names_ = {"base", "new"};
  if (base_->in_real_time() != build_->in_real_time()) {
    throw InputError(
        "only one of the two builds can run in virtual time; compare them with `--exec-clock "
        "real`");
  }
}

sim::LoadOptions Sides::AdjustLeft(sim::LoadOptions options) const {
  return (base_ != nullptr ? base_ : build_)->Adjust(std::move(options));
}

sim::LoadOptions Sides::AdjustRight(sim::LoadOptions options) const {
  return build_->Adjust(std::move(options));
}

// In real time, both sides play the same shortened scenario under the same timings.
Sides::Played Sides::Play(const sim::Scenario& left, const sim::Scenario& right) const {
  const exec::Paced paced = build_->Pace(right);
  Played played{.left = base_ != nullptr ? SummarizeWith(*base_, base_->Pace(left).scenario)
                                         : PlayAndSummarize(sim::Simulate, paced.scenario),
                .notes = paced.notes};
  if (played.left.result.verdict == reports::Verdict::kInvalid) return played;
  if (record_) {
    played.left = Record::Reduce(std::move(played.left));
    played.right = record_->Find(played.left.result).value_or(Unrecorded(right));
  } else {
    played.right = SummarizeWith(*build_, paced.scenario);
  }
  std::ranges::copy(played.right.result.notes, std::back_inserter(played.notes));
  return played;
}

}  // namespace arcsim::diff
