// Finds the Go panics that programs have logged lately, recovered or not.

#include <re2/re2.h>

#include "core/kube/resource.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class PanicChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    const auto* line = std::get_if<event::LogLine>(&happened);
    if (line == nullptr || line->level != LogLevel::kError) return;
    static const RE2 panic(
        R"((?:Reconciler error \((.*?)\): )?panic: ([^\n]*?)(?: \[recovered\])?(?s:\n.*)?)");
    std::string object;
    std::string what;
    if (!RE2::FullMatch(line->message, panic, &object, &what)) return;
    panics_[{line->ns, line->pod}][what].Record(now, object);
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (const auto& [pod, panics] : panics_) {
      for (const auto& [what, panic] : panics) {
        if (!snapshot.IsCurrent(&panic)) continue;
        const std::string object = KindAndName(kube::kPods.kind, pod);
        findings.Add(
            {.object = object,
             .symptom = panic.message.empty()
                            ? reports::Symptom{"program-panics"}
                            : reports::Symptom{"reconcile-panics", {{"reconciled", panic.message}}},
             .why = {{"go-panic", object, {{"error", what}}}, RemedyForPanic(snapshot, pod, what)},
             .count = panic.count});
      }
    }
  }

 private:
  // By pod and by what the panic said. The `message` is the object that was being reconciled, if
  // any.
  std::map<kube::Key, std::map<std::string, RepeatedError>> panics_;
};

}  // namespace

std::unique_ptr<Checker> MakePanicChecker() { return std::make_unique<PanicChecker>(); }

}  // namespace arcsim::sim
