#include "sim/commands/findings/command.h"

#include <algorithm>
#include <span>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "reports/finding_codes.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {
namespace {

struct CodeTable {
  std::string_view heading;
  std::span<const reports::Wording> rows;
};

constexpr std::array<CodeTable, 3> kCodeTables = {{{"Symptoms", reports::kSymptoms},
                                                   {"Causes", reports::kCauses},
                                                   {"Remedies", reports::kRemedies}}};

void RequireKnownCodes(const Strings& wanted) {
  Strings known;
  for (const CodeTable& table : kCodeTables) {
    for (const reports::Wording& row : table.rows) known.emplace_back(row.code);
  }
  for (const std::string& code : wanted) {
    if (std::ranges::find(known, code) != known.end()) continue;
    throw InputError(fmt::format("no symptom, cause or remedy has the code {}{}", Quote(code),
                                 Suggestion(code, known)));
  }
}

int ListCodes(const Strings& wanted) {
  RequireKnownCodes(wanted);
  for (const CodeTable& table : kCodeTables) {
    std::string lines;
    for (const auto& [code, text] : table.rows) {
      if (!wanted.empty() && std::ranges::find(wanted, code) == wanted.end()) continue;
      lines += fmt::format("  {}: {}\n", code, text);
    }
    if (!lines.empty()) Print("{}:\n{}", table.heading, lines);
  }
  return kExitPassed;
}

}  // namespace

Command FindingsCommand() {
  const auto codes = std::make_shared<Strings>();
  return {.name = "findings",
          .summary = "List the codes of symptoms, causes and remedies, with their wording",
          .example = "arcsim findings pod-creation-refused raise-quota",
          .options = {{"CODE", "", "List only these codes", codes.get()}},
          .run = [codes] { return ListCodes(*codes); }};
}

}  // namespace arcsim::cli
