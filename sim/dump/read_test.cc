#include "sim/dump/read.h"

#include <gmock/gmock.h>

#include "controller/names/kinds.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::dump {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kScaleSetYaml = R"(apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata: {name: linux, namespace: ci, creationTimestamp: "2026-03-01T10:00:00Z"}
)";
const std::string kPodListYaml = R"(apiVersion: v1
items:
- {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: ci}}
kind: List
)";
const std::string kPodListJson = R"({
    "apiVersion": "v1",
    "items": [{"metadata": {"name": "a", "namespace": "ci"}}],
    "kind": "PodList"
}
)";

std::string RefusalOf(const std::string& text) {
  try {
    ReadDump({{"d", text}});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string AsPowerShellSavesIt(const std::string& text) {
  std::string wide = "\xff\xfe";
  for (const char letter : ReplaceAll(text, "\n", "\r\n")) wide += {letter, '\0'};
  return wide;
}

TEST(ReadDumpTest, TheFormOfTheFilesMakesNoDifference) {
  const std::vector<std::vector<InputFile>> forms = {
      {{"a", kScaleSetYaml}, {"b", kPodListYaml}},
      {{"a", kScaleSetYaml + "---\n" + kPodListYaml}},
      {{"a", kScaleSetYaml + kPodListYaml}},
      {{"a", kScaleSetYaml + kPodListJson + kPodListJson}},
      {{"a", "Warning: v1 is old\n" + kScaleSetYaml + "No resources found\n" + kPodListYaml}},
      {{"a", AsPowerShellSavesIt(kScaleSetYaml + kPodListYaml)}},
  };
  for (const std::vector<InputFile>& files : forms) {
    const ClusterDump dump = ReadDump(files);
    EXPECT_NE(dump.Find(names::kScaleSets, {"ci", "linux"}), nullptr) << files.front().bytes;
    EXPECT_NE(dump.Find(kube::kPods, {"ci", "a"}), nullptr) << files.front().bytes;
    EXPECT_EQ(FormatTime(dump.newest), "2026-03-01T10:00:00Z");
  }
}

TEST(ReadDumpTest, AKindIsListedOnlyWhereItWasAskedFor) {
  const sim::Coverage one = ReadDump({{"a", kScaleSetYaml + kPodListYaml}}).coverage;
  EXPECT_TRUE(one.Lists(kube::kPods, "ci"));
  EXPECT_FALSE(one.Lists(kube::kPods, "arc-systems"));
  EXPECT_FALSE(one.Lists(names::kRunners, "ci"));
  const std::string two =
      ReplaceAll(kPodListYaml, "kind: List",
                 "- {apiVersion: v1, kind: Pod, metadata: {name: b, namespace: web}}\nkind: List");
  EXPECT_TRUE(ReadDump({{"a", kScaleSetYaml + two}}).coverage.Lists(kube::kPods, "arc-systems"));
}

TEST(ReadDumpTest, KeepsKubectlsErrorsAndDropsSecretDataAndOthersKinds) {
  const ClusterDump dump = ReadDump({{"a", kScaleSetYaml + R"(---
{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: ci, annotations: {a: c2VjcmV0}}, data: {a: c2VjcmV0}}
Error from server (Forbidden): nodes is forbidden
---
{apiVersion: longhorn.io/v1, kind: Node, metadata: {name: disk}}
)"}});
  EXPECT_THAT(dump.kubectl_errors,
              ElementsAre("Error from server (Forbidden): nodes is forbidden"));
  EXPECT_FALSE(Contains(Dump(dump.Find(kube::kSecrets, {"ci", "s"})->json()), "c2VjcmV0"));
  EXPECT_TRUE(dump.Of(kube::kNodes).empty());
}

TEST(ReadDumpTest, RefusesWhatIsNotADumpWithItsLine) {
  EXPECT_THAT(RefusalOf("NAME READY\na 1/1\n"), HasSubstr("d:1: expected an object"));
  EXPECT_THAT(RefusalOf(kScaleSetYaml + "apiVersion: v1\nitems: [\n"),
              HasSubstr("d:6: invalid YAML"));
  EXPECT_THAT(RefusalOf(kScaleSetYaml + "apiVersion: v1\nitems: []\n"),
              HasSubstr("d:4: this list has items but no"));
  EXPECT_THAT(RefusalOf(ReplaceAll(kPodListYaml, "name: a,", "")),
              HasSubstr("d:3: expected an object"));
  EXPECT_THAT(RefusalOf(ReplaceAll(kScaleSetYaml, "T10", " 10")),
              HasSubstr("not an RFC 3339 time"));
  EXPECT_THAT(RefusalOf(ReplaceAll(kScaleSetYaml, "creationTimestamp", "x")),
              HasSubstr("`arcsim check`"));
  EXPECT_THAT(RefusalOf(kPodListYaml), HasSubstr("no object of ARC"));
  EXPECT_THAT(RefusalOf("error: the server doesn't have a resource type \"ephemeralrunners\"\n"),
              HasSubstr("doesn't have a resource type"));
}

TEST(ReadDumpTest, ReadsALogInEitherFormatWithOrWithoutPrefixAndTimestamps) {
  const std::string fields =
      R"("controllerKind":"AutoscalingRunnerSet","namespace":"ci","name":"linux","error":"no"})";
  for (const std::string& line :
       {"2026-03-01T10:05:00Z\tERROR\tReconciler error\t{" + fields,
        R"({"severity":"error","ts":"2026-03-01T10:05:00Z","message":"Reconciler error",)" +
            fields}) {
    for (const char* before : {"", "[pod/arc-1/manager] ", "2026-03-01T10:05:00.000000000Z ",
                               "[pod/arc-1/manager] 2026-03-01T10:05:00.000000000Z "}) {
      const ClusterDump dump = ReadDump({{"b", before + line + "\n"}, {"a", kScaleSetYaml}});
      ASSERT_EQ(dump.logs.size(), 1) << before << line;
      const PodLog& log = dump.logs.begin()->second;
      EXPECT_TRUE(log.of_controller);
      EXPECT_EQ(log.errors.at(0).message, "Reconciler error (AutoscalingRunnerSet ci/linux): no");
      EXPECT_EQ(FormatTime(dump.newest), "2026-03-01T10:05:00Z");
    }
  }
}

TEST(ReadDumpTest, ALogOfNoKnownPodIsNamed) {
  const ClusterDump dump =
      ReadDump({{"a", kScaleSetYaml}, {"b", "2026/03/01 10:00:00 Failed to bake\n"}});
  EXPECT_TRUE(dump.logs.empty());
  EXPECT_THAT(dump.unattributed_logs, ElementsAre("b"));
}

}  // namespace
}  // namespace arcsim::dump
