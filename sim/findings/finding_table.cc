#include "sim/findings/finding_table.h"

#include <algorithm>
#include <array>

#include "sim/findings/checker.h"

namespace arcsim::sim {

// Each is defined by its file in checkers/.
std::unique_ptr<Checker> MakeStuckFinalizerChecker();
std::unique_ptr<Checker> MakeForbiddenChecker();
std::unique_ptr<Checker> MakePrunedFieldChecker();
std::unique_ptr<Checker> MakeDroppedAnnotationChecker();
std::unique_ptr<Checker> MakeJobWaitingChecker();
std::unique_ptr<Checker> MakeScaleSetDownChecker();
std::unique_ptr<Checker> MakeDeadSlotChecker();
std::unique_ptr<Checker> MakeRestartLoopChecker();
std::unique_ptr<Checker> MakePanicChecker();
std::unique_ptr<Checker> MakeLeakedRegistrationChecker();
std::unique_ptr<Checker> MakeKilledJobChecker();
std::unique_ptr<Checker> MakeFailedJobChecker();
std::unique_ptr<Checker> MakeRefusedScaleSetChecker();

std::span<const FindingKind> FindingKinds() {
  static constexpr auto kTable = std::to_array<FindingKind>({
      {"stuck-finalizer", MakeStuckFinalizerChecker, 20, "every deletion has ended", 30},
      {"forbidden", MakeForbiddenChecker, 70},
      {"pruned-field", MakePrunedFieldChecker, 80},
      {"dropped-annotation", MakeDroppedAnnotationChecker, 90},
      {"job-waiting", MakeJobWaitingChecker, 10, "every job has started", 40},
      {"scale-set-down", MakeScaleSetDownChecker, 15},
      {"dead-slot", MakeDeadSlotChecker, 30, "no dead runner holds a slot", 20},
      {"restart-loop", MakeRestartLoopChecker, 50, "no program keeps restarting", 60},
      {"panic", MakePanicChecker, 60},
      {"leaked-registration", MakeLeakedRegistrationChecker, 100, "no registration has leaked", 50},
      {"killed-job", MakeKilledJobChecker, 40, "ARC has killed no job", 10},
      {"failed-job", MakeFailedJobChecker, 45},
      {"refused-scale-set", MakeRefusedScaleSetChecker, 5},
  });
  return kTable;
}

Strings FindingIds() {
  Strings ids;
  for (const FindingKind& kind : FindingKinds()) ids.emplace_back(kind.id);
  ids.emplace_back(kIgnoredValueId);
  return ids;
}

std::vector<FindingKind> FindingKindsBy(int FindingKind::* order) {
  std::vector<FindingKind> kinds(FindingKinds().begin(), FindingKinds().end());
  std::ranges::stable_sort(kinds, {}, order);
  return kinds;
}

}  // namespace arcsim::sim
