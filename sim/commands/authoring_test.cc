#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using AuthoringTest = ProgramTest;

// The paths of the keys in `value` that a closed map of the schema does not list.
void FindUnlisted(const Json& value, const Json& part, const Json& schema, const std::string& path,
                  Strings& unlisted) {
  if (const Strings reference = Split(Text(part, "$ref"), '/'); !reference.empty()) {
    FindUnlisted(value, At(schema, "definitions", reference.back()), schema, path, unlisted);
    return;
  }
  for (const Json& item : AsItems(value))
    FindUnlisted(item, At(part, "items"), schema, path, unlisted);
  for (const auto& [key, member] : AsEntries(value)) {
    const Json& rule = Has(part, "properties", key) ? At(part, "properties", key)
                                                    : At(part, "additionalProperties");
    const std::string below = fmt::format("{}.{}", path, key);
    if (rule == false && !key.starts_with('$')) unlisted.push_back(below);
    FindUnlisted(member, rule, schema, below, unlisted);
  }
}

TEST_F(AuthoringTest, TheStarterScenarioLintsAndPasses) {
  Write("start.yaml", Arcsim("new").output);
  EXPECT_EQ(Arcsim("lint start.yaml").output, "1 valid, 0 invalid\n");
  EXPECT_THAT(Arcsim("run start.yaml").output, ::testing::HasSubstr("2 passed, 0 failed"));
}

TEST_F(AuthoringTest, LintReportsEveryBadFileAndRunsNothing) {
  Write("s/fails.yaml", "steps: [{expect: {jobs: {}}}]");
  Write("s/tabs.yaml", "steps:\n\t- wait: 1s");
  Write("s/typo.yaml", "steps:\n- wait: 1\n");
  const Ran ran = Arcsim("lint s");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, ::testing::ContainsRegex("tabs.yaml:2.*typo.yaml:2.*1 valid, 2 invalid"));
}

TEST_F(AuthoringTest, TheSchemaListsEveryKeyThatAShippedScenarioUses) {
  const Json schema = *ParseJson(Arcsim("schema").output);
  Strings unlisted;
  FindUnlisted(ParseYamlValue("steps: [{expect: {jobs: {stat: queued}}}]"), schema, schema, "",
               unlisted);
  EXPECT_THAT(std::exchange(unlisted, {}), ::testing::ElementsAre(".steps.expect.jobs.stat"));
  for (const char* folder : {"scenarios", "bench"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".yaml") continue;
      const Json document = ReadYamlFile(entry).at(0).value;
      if (Has(document, "steps"))
        FindUnlisted(document, schema, schema, entry.path().string(), unlisted);
    }
  }
  EXPECT_THAT(unlisted, ::testing::IsEmpty());
}

TEST_F(AuthoringTest, BashCompletesCommandsTheirFlagsAndReleases) {
  Write("try.sh", Arcsim("completions bash").output + R"(
COMP_WORDS=(arcsim ru) COMP_CWORD=1; _arcsim; echo "${COMPREPLY[@]}"
COMP_WORDS=(arcsim check --upgrade-t) COMP_CWORD=2; _arcsim; echo "${COMPREPLY[@]}"
COMP_WORDS=(arcsim run --arc la) COMP_CWORD=3; _arcsim; echo "${COMPREPLY[@]}")");
  EXPECT_EQ(Shell("bash try.sh").output, "run\n--upgrade-to\nlatest\n");
}

}  // namespace
}  // namespace arcsim::cli
