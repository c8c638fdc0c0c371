#include "sim/findings/diagnosis.h"

#include "sim/findings/checker.h"
#include "sim/findings/fault_history.h"
#include "sim/findings/finding_table.h"

namespace arcsim::sim {

struct Diagnosis::Impl {
  struct Entry {
    std::string_view id;
    std::unique_ptr<Checker> checker;
    FindingList last_report{id};
    // The last report is reused until this time or the next event.
    Time valid_until;
  };

  const State& state;
  Thresholds thresholds;
  Coverage coverage;
  ErrorHistory errors;
  LifecycleHistory lifecycles{state, errors};
  FaultHistory faults;
  std::vector<Entry> entries;

  Snapshot At(Time now) const { return {now, state, errors, lifecycles, thresholds, coverage}; }

  void Observe(Time now, const event::Any& happened) {
    const auto* line = std::get_if<event::LogLine>(&happened);
    if (line != nullptr && line->level != LogLevel::kError) return;
    errors.Observe(now, happened, state);
    lifecycles.Observe(now, happened);
    faults.Observe(happened, state);
    const Snapshot snapshot = At(now);
    for (Entry& entry : entries) {
      entry.valid_until = Time::min();
      entry.checker->Observe(now, happened, snapshot);
    }
  }
};

Diagnosis::Diagnosis(Trace& trace, const State& state, Thresholds thresholds, Coverage coverage)
    : impl_(new Impl{state, thresholds, std::move(coverage)}),
      subscription_(trace.Subscribe(std::bind_front(&Impl::Observe, impl_.get()))) {
  for (const FindingKind& kind : FindingKindsBy(&FindingKind::report_order)) {
    impl_->entries.push_back({kind.id, kind.make_checker()});
  }
}

Diagnosis::~Diagnosis() = default;

std::vector<reports::Finding> Diagnosis::Findings(Time now) const {
  return Findings(now, [](std::string_view /*id*/) { return true; });
}

std::vector<reports::Finding> Diagnosis::Findings(Time now, const WantsFinding& wants) const {
  const Snapshot snapshot = impl_->At(now);
  std::vector<reports::Finding> findings;
  for (Impl::Entry& entry : impl_->entries) {
    if (!wants(entry.id)) continue;
    if (now >= entry.valid_until) {
      entry.last_report = FindingList(entry.id);
      entry.checker->Report(snapshot, entry.last_report);
      entry.valid_until = snapshot.valid_until();
    }
    entry.last_report.AppendTo(findings, now);
  }
  for (reports::Finding& finding : findings) impl_->faults.AddFaultToOrigin(finding);
  return findings;
}

}  // namespace arcsim::sim
