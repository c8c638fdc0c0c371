#include "sim/findings/finding_table.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "reports/finding_codes.h"

namespace arcsim::sim {
namespace {

// The rows below a heading of docs/findings.md whose first cell is in backticks.
Strings DocumentedRows(const std::string& heading) {
  Strings rows;
  bool in_section = false;
  for (const std::string& line : Split(ReadFile("docs/findings.md"), '\n')) {
    if (line.starts_with('#')) in_section = line == heading;
    if (in_section && line.starts_with("| `")) rows.push_back(line);
  }
  return rows;
}

Strings RowsFor(std::span<const reports::Wording> table) {
  Strings rows;
  for (const auto& [code, text] : table) rows.push_back(fmt::format("| `{}` | {} |", code, text));
  return rows;
}

TEST(FindingTableTest, TheManualListsEveryId) {
  Strings documented;
  for (const std::string& row : DocumentedRows("# Findings")) {
    documented.push_back(Split(row, '`').at(1));
  }
  EXPECT_THAT(documented, ::testing::UnorderedElementsAreArray(FindingIds()));
}

TEST(FindingTableTest, TheManualListsEveryCodeWithItsWording) {
  using ::testing::ContainerEq;
  EXPECT_THAT(DocumentedRows("### Symptoms"), ContainerEq(RowsFor(reports::kSymptoms)));
  EXPECT_THAT(DocumentedRows("### Causes"), ContainerEq(RowsFor(reports::kCauses)));
  EXPECT_THAT(DocumentedRows("### Remedies"), ContainerEq(RowsFor(reports::kRemedies)));
}

}  // namespace
}  // namespace arcsim::sim
