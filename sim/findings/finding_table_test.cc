#include "sim/findings/finding_table.h"

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"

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

TEST(FindingTableTest, TheManualListsEveryId) {
  Strings documented;
  for (const std::string& row : DocumentedRows("# Findings")) {
    documented.push_back(Split(row, '`').at(1));
  }
  EXPECT_THAT(documented, ::testing::UnorderedElementsAreArray(FindingIds()));
}

}  // namespace
}  // namespace arcsim::sim
