// Finds the Go panics that programs have logged lately, recovered or not.

#include <re2/re2.h>

#include "sim/findings/checker.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {
namespace {

class PanicChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Inquiry& /*known*/) override {
    const auto* line = std::get_if<event::LogLine>(&happened);
    if (line == nullptr || line->level != LogLevel::kError) return;
    static const RE2 panic(
        R"((?:Reconciler error \((.*?)\): )?panic: ([^\n]*?)(?: \[recovered\])?(?s:\n.*)?)");
    std::string object;
    std::string what;
    if (!RE2::FullMatch(line->message, panic, &object, &what)) return;
    panics_[{line->ns, line->pod}][what].Recur(now, object);
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    for (const auto& [pod, panics] : panics_) {
      for (const auto& [what, panic] : panics) {
        if (!inquiry.IsCurrent(&panic)) continue;
        findings.Add({.id = "panic",
                      .object = "Pod " + pod.ToString(),
                      .summary = panic.message.empty()
                                     ? "Its program panics"
                                     : "Its program panics while reconciling " + panic.message,
                      .why = {{what}, std::string(RemedyFor("panic: " + what))},
                      .count = panic.count});
      }
    }
  }

 private:
  // By pod and by what the panic said. A Trouble's message is the object in hand, if there was one.
  std::map<kube::Key, std::map<std::string, Trouble>> panics_;
};

}  // namespace

std::unique_ptr<Checker> MakePanicChecker() { return std::make_unique<PanicChecker>(); }

}  // namespace arcsim::sim
