#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/net/real/scratch_folder.h"
#include "sim/scenario/simulate.h"
#include "sim/scenario/suite.h"

namespace arcsim::sim {
namespace {

using ::testing::HasSubstr;

using Form = std::string (*)(const std::string& text);

std::string AsUtf16(const std::string& ascii) {
  std::string wide = "\xff\xfe";
  for (const char c : ascii) wide += {c, '\0'};
  return wide;
}

// A scenario, a values file and a manifest, any of which can be saved in another form.
class FileFormsTest : public ::testing::Test {
 protected:
  std::string Outcome() const {
    for (const auto& [name, text] : files) WriteFile(folder / name, text);
    const Entry entry = LoadSuite({folder.path().string()}, {}, {}).at(0);
    const auto* scenario = std::get_if<Scenario>(&entry);
    const reports::ScenarioResult result =
        scenario != nullptr ? Simulate(*scenario).result : std::get<1>(entry);
    if (result.failures.empty()) return "digest " + result.digest;
    return result.failures[0].location.ToString() + ": " + result.failures[0].message;
  }

  net::ScratchFolder folder;
  StringMap files = {
      {"scenario.yaml", R"(arc: 0.10.0
steps:
- install: {chart: controller, valuesFiles: values.yaml}
- apply: map.yaml
- expect: {objects: {kind: Deployment, spec: {replicas: 2}, labels: {app.kubernetes.io/version: 0.10.0}}}
- expect: {objects: {kind: ConfigMap, data: {size: "1"}}}
)"},
      {"values.yaml", "replicaCount: 2\n"},
      {"map.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {size: \"1\"}\n"}};
};

TEST_F(FileFormsTest, TheLastOfARepeatedValueWinsWithANote) {
  const std::string plain = Outcome();
  files["values.yaml"] = "replicaCount: 1\nreplicaCount: 2\n";
  EXPECT_EQ(Outcome(), plain);
  const Entry entry = LoadSuite({folder.path().string()}, {}, {}).at(0);
  EXPECT_THAT(
      Simulate(std::get<Scenario>(entry)).result.notes,
      ::testing::ElementsAre(HasSubstr("values.yaml:2: the key \"replicaCount\" is repeated")));
}

TEST_F(FileFormsTest, APastedCharacterThatSpoilsAScenarioIsNamed) {
  files["scenario.yaml"] = "steps:\n- wait: 1m\u00a0";
  EXPECT_THAT(Outcome(), HasSubstr("scenario.yaml:2: this value has a non-breaking space"));
  files["scenario.yaml"] = "steps:\n- install: {chart: \u201ccontroller\u201d}";
  EXPECT_THAT(Outcome(), HasSubstr("scenario.yaml:2: this value has a typographic quote"));
}

TEST_F(FileFormsTest, EveryFileGivesTheSameRunHoweverItWasSaved) {
  const std::string plain = Outcome();
  ASSERT_THAT(plain, ::testing::StartsWith("digest"));
  const std::map<std::string, Form> forms = {
      {"BOM", [](const std::string& text) { return "\xef\xbb\xbf" + text; }},
      {"CRLF", [](const std::string& text) { return ReplaceAll(text, "\n", "\r\n"); }},
      {"UTF-16", AsUtf16},
      {"empty documents",
       [](const std::string& text) { return "---\n# Source: x\n---\n" + text + "---\n"; }},
      {"JSON",
       [](const std::string& text) {
         return ReplaceAll(DumpIndented(ParseYamlValue(text)), "\n  ", "\n\t");
       }},
      {"merge key",
       [](const std::string& text) { return "<<: &all " + Dump(ParseYamlValue(text)); }}};
  const StringMap originals = files;
  for (const auto& [name, form] : forms) {
    for (auto& [file, text] : files) text = form(originals.at(file));
    EXPECT_EQ(Outcome(), plain) << name;
  }
}

TEST_F(FileFormsTest, AManifestMayBeAListOrWhatHelmOrKubectlPrinted) {
  const std::string plain = Outcome();
  for (
      const char* manifest :
      {R"({apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {size: "1"}}]})",
       "---\n# Source: a/templates/map.yaml\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: "
       "\n    a\n  annotations:\ndata:\n  size: \"1\"\n",
       R"({apiVersion: v1, kind: ConfigMap, data: {size: "1"}, metadata: {name: a, namespace: default, uid: old,
               resourceVersion: "7", creationTimestamp: 2020-01-01T00:00:00Z, managedFields: [{manager: kubectl}]}})"}) {
    files["map.yaml"] = manifest;
    EXPECT_EQ(Outcome(), plain) << manifest;
  }
}

TEST_F(FileFormsTest, AMistakeInAnyFileIsReportedWithThatFileAndLine) {
  files["map.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n\tname: a\n";
  EXPECT_THAT(Outcome(), HasSubstr("map.yaml:4: YAML must be indented with spaces"));
  files["values.yaml"] = "replicaCount: 2\n```\n";
  EXPECT_THAT(Outcome(), HasSubstr("values.yaml:2: this line is a Markdown code fence"));
}

TEST_F(FileFormsTest, PastALimitComesARefusal) {
  const StringMap cases = {
      {"- jobs: {runsOn: a, count: 1000001}", "from 1 to 1000000"},
      {"- jobs: {runsOn: a, rate: 1000/s, for: 1d}", "a scenario may have 1000000"},
      {"- wait: 366d", "at most 365d"},
      {"- wait: 300d\n- wait: 300d", "more than 365d of virtual time"}};
  for (const auto& [steps, refusal] : cases) {
    files["scenario.yaml"] = "steps:\n" + steps;
    EXPECT_THAT(Outcome(), HasSubstr(refusal));
  }
  std::filesystem::resize_file(folder / "map.yaml", kMaxFileBytes + 1);
  EXPECT_THROW(ReadFile(folder / "map.yaml"), InputError);
}

}  // namespace
}  // namespace arcsim::sim
