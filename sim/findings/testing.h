#pragma once

#include <map>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/findings/diagnosis.h"

namespace arcsim::sim::testing {

// Feeds the checkers a history that the test writes, with no cluster, GitHub or controller.
class FindingsTest : public ::testing::Test {
 protected:
  static constexpr const char* kController = "system:serviceaccount:arc:controller";

  void Emit(const event::Any& happened) { trace_.Emit(happened); }
  void Wait(Duration duration) { clock_.RunFor(duration); }
  Time Now() const { return clock_.Now(); }

  // Creates an object in the namespace "ci", or merges `yaml` into the one that is there. Its uid
  // is its name, so {uid: NAME, controller: true} refers to it as an owner.
  void Write(const kube::Resource& resource, const std::string& name, const std::string& yaml = "",
             const std::string& user = "admin") {
    SharedJson& stored = stored_[{resource.kind, name}];
    Json object = {{"apiVersion", resource.api_version()}, {"kind", resource.kind}};
    object["metadata"] = {{"name", name}, {"uid", name}, {"creationTimestamp", FormatTime(Now())}};
    if (resource.namespaced) object["metadata"]["namespace"] = "ci";
    if (stored != nullptr) object = *stored;
    object.update(ParseYamlValue("{" + yaml + "}"), true);
    const SharedJson before = std::exchange(stored, Share(std::move(object)));
    Emit(event::ObjectChanged{resource.group, resource.plural, before, stored, user});
  }

  void BeginDeletion(const kube::Resource& resource, const std::string& name) {
    Write(resource, name, fmt::format("metadata: {{deletionTimestamp: '{}'}}", FormatTime(Now())));
  }

  void Remove(const kube::Resource& resource, const std::string& name,
              const std::string& user = "admin") {
    const SharedJson before = std::exchange(stored_.at({resource.kind, name}), nullptr);
    Emit(event::ObjectChanged{resource.group, resource.plural, before, nullptr, user});
  }

  void StartController(const std::string& flag = "--log-level=info") {
    Write(kube::kPods, "controller",
          fmt::format(R"(
        metadata: {{namespace: arc}}, status: {{phase: Running}},
        spec: {{serviceAccountName: controller, containers: [{{args: [{}, {}]}}]}})",
                      names::kScaleSetModeFlag, flag));
  }

  void LogError(const std::string& ns, const std::string& pod, const std::string& message) {
    Emit(event::LogLine{.ns = ns, .pod = pod, .level = LogLevel::kError, .message = message});
  }

  std::vector<reports::Finding> Findings() const { return diagnosis_.Findings(Now()); }

  // A line for each finding: "id: cause, cause -> remedy". It also words each, which throws if
  // evidence is missing.
  std::string Codes() const {
    Strings lines;
    for (const reports::Finding& finding : Findings()) {
      const Json record = finding.ToRecord();
      lines.push_back(fmt::format("{}: {} -> {}", finding.id,
                                  Join(ToStrings(At(record, "causes")), ", "),
                                  Join(ToStrings(At(record, "remedy")), ", ")));
    }
    return Join(lines, "\n");
  }

  reports::Cause RootCause() const { return Findings().at(0).causes.back(); }

 private:
  VirtualClock clock_;
  Trace trace_{clock_};
  State state_{trace_};
  Diagnosis diagnosis_{trace_, state_, {}};
  std::map<std::pair<std::string, std::string>, SharedJson> stored_;
};

}  // namespace arcsim::sim::testing
