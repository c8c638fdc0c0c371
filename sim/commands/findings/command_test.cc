#include <gmock/gmock.h>

#include "core/base/text.h"
#include "reports/finding_codes.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using FindingsCommandTest = ProgramTest;

TEST_F(FindingsCommandTest, ListsEveryCodeWithItsWording) {
  const std::string listed = Arcsim("findings").output;
  using Table = std::span<const reports::Wording>;
  for (const Table table :
       {Table(reports::kSymptoms), Table(reports::kCauses), Table(reports::kRemedies)}) {
    for (const auto& [code, text] : table) {
      EXPECT_TRUE(Contains(listed, fmt::format("\n  {}: {}\n", code, text))) << code;
    }
  }
}

TEST_F(FindingsCommandTest, ListsOnlyTheCodesThatAreNamed) {
  EXPECT_EQ(Arcsim("findings heal-fault no-controller").output,
            "Causes:\n  no-controller: no ARC controller is running\n"
            "Remedies:\n  heal-fault: heal the fault\n");
}

TEST_F(FindingsCommandTest, RefusesAMisspeltCode) {
  const Ran ran = Arcsim("findings no-controler");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, ::testing::HasSubstr("no-controller"));
}

}  // namespace
}  // namespace arcsim::cli
