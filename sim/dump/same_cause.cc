#include "sim/dump/same_cause.h"

namespace arcsim::dump {
namespace {

using reports::CauseCode;

bool IsOneOfCodes(CauseCode code, std::initializer_list<CauseCode> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

// What a dump calls a cause for which it has other evidence than a trace has.
bool StandsFor(CauseCode in_dump, CauseCode simulated) {
  if (in_dump == simulated) return true;
  if (in_dump == CauseCode("quota-full")) return simulated == CauseCode("pod-creation-refused");
  if (in_dump == CauseCode("pod-deleted")) return simulated == CauseCode("pod-owner-deleted");
  if (in_dump == CauseCode("controller-not-allowed")) {
    return IsOneOfCodes(simulated, {"api-request-refused", "controller-request-refused",
                                    "reconcile-error", "pod-creation-refused"});
  }
  return IsOneOfCodes(in_dump, {"pod-ended", "container-exited", "init-container-exited"}) &&
         IsOneOfCodes(simulated, {"container-exited", "container-exited-silently",
                                  "init-container-exited", "init-container-exited-silently"});
}

}  // namespace

bool HasSameRoot(const reports::Finding& in_dump, const reports::Finding& simulated) {
  return StandsFor(in_dump.causes.back().code, simulated.causes.back().code) &&
         in_dump.remedy.front().code == simulated.remedy.front().code;
}

bool IsPartOf(const reports::Finding& in_dump, const reports::Finding& simulated) {
  const bool stops_short = in_dump.causes.back().IsUnknown();
  const std::size_t known = in_dump.causes.size() - (stops_short ? 1 : 0);
  if (known == 0) return in_dump.id == simulated.id;
  // If the dump has a remedy of its own for that cause, it claims more than a part.
  if (!stops_short && in_dump.remedy.front().code != reports::RemedyCode("fix-error")) return false;
  const auto last = simulated.causes.end() - (stops_short ? 0 : 1);
  return std::any_of(simulated.causes.begin(), last, [&](const reports::Cause& cause) {
    return StandsFor(in_dump.causes[known - 1].code, cause.code);
  });
}

}  // namespace arcsim::dump
