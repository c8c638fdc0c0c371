// Finds scale sets that the API server refuses for a reason that its own message does not give.
// Other refusals say what is wrong themselves, in the step's failure.

#include "controller/names/kinds.h"
#include "sim/findings/checker.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {
namespace {

class RefusedScaleSetChecker final : public Checker {
 public:
  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
      const event::ApiRequest& request = failing.request;
      if (request.resource != names::kScaleSets.plural || !CauseBehind(request.message)) continue;
      const std::string object = KindAndName(names::kScaleSets.kind, {request.ns, request.name});
      findings.Add({.object = object,
                    .symptom = {"write-refused"},
                    .why = ExplainError({"api-request-refused", object}, failing.error)});
    }
  }
};

}  // namespace

std::unique_ptr<Checker> MakeRefusedScaleSetChecker() {
  return std::make_unique<RefusedScaleSetChecker>();
}

}  // namespace arcsim::sim
