#include "sim/commands/lint/command.h"

#include <set>

#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

int Lint(const Strings& paths) {
  std::set<std::string> files;
  std::set<std::string> invalid;
  for (const sim::Entry& entry : sim::LoadSuite(paths, {}, {})) {
    files.insert(std::visit([](const auto& either) { return either.file; }, entry));
    const auto* refusal = std::get_if<reports::ScenarioResult>(&entry);
    if (refusal == nullptr) continue;
    invalid.insert(refusal->file);
    Print("{}", reports::ShowResult(*refusal, false));
  }
  Print("{} valid, {} invalid\n", files.size() - invalid.size(), invalid.size());
  return invalid.empty() ? kExitPassed : kExitBadInput;
}

}  // namespace

Command LintCommand() {
  const auto paths = std::make_shared<Strings>();
  return {.name = "lint",
          .summary = "Check scenario files without running them",
          .example = "arcsim lint scenarios",
          .options = {{"PATH", "", "Scenario files, and folders to search for them", paths.get(),
                       true}},
          .run = [paths] { return Lint(*paths); }};
}

}  // namespace arcsim::cli
