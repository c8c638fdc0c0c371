#include "fakes/github/parameters.h"

#include <gmock/gmock.h>

#include "core/base/files.h"

namespace arcsim::github {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ParametersTest, SetsEachKindOfValue) {
  Parameters parameters;
  const Json given = Json::parse(R"({"flow": "acquire", "batchSize": 5, "extraLabels": false,
      "idleRunnerTimeout": "1h", "requeueDelays": ["1s", "1m"], "runnerGroups": ["a"],
      "tokenScopes": {"t": "acme"}, "minimumRunnerVersion": "2.330.0"})");
  for (const auto& [name, value] : AsEntries(given)) {
    EXPECT_TRUE(SetParameter(parameters, name, value).ok()) << name;
  }
  EXPECT_EQ(parameters.flow, Flow::kAcquire);
  EXPECT_EQ(parameters.batch_size, 5);
  EXPECT_FALSE(parameters.extra_labels);
  EXPECT_EQ(parameters.idle_runner_timeout, 1h);
  EXPECT_THAT(parameters.requeue_delays, ElementsAre(1s, 1min));
  EXPECT_EQ(parameters.runner_groups, Strings{"a"});
  EXPECT_EQ(parameters.token_scopes.at("t"), "acme");

  EXPECT_TRUE(SetParameter(parameters, "idleRunnerTimeout", "never").ok());
  EXPECT_EQ(parameters.idle_runner_timeout, std::nullopt);
}

TEST(ParametersTest, RefusalSaysWhatIsWanted) {
  Parameters parameters;
  const auto refusal = [&](std::string_view name, const Json& value) {
    return SetParameter(parameters, name, value).message();
  };
  EXPECT_EQ(refusal("flow", "push"), R"(flow must be one of assign, acquire, not "push")");
  EXPECT_THAT(refusal("pollTimeout", "0s"), HasSubstr("1s or more"));
  EXPECT_THAT(refusal("batchSize", 0), HasSubstr("whole number"));
  EXPECT_THAT(refusal("minimumRunnerVersion", "new"), HasSubstr("a version such as"));
  EXPECT_THAT(refusal("sesionTimeout", "1m"), HasSubstr(R"(did you mean "sessionTimeout")"));
}

TEST(ParametersTest, EveryOneIsDocumentedAndRefusesNull) {
  const std::string manual = ReadFile("docs/github.md");
  Parameters parameters;
  for (const ParameterInfo& info : ParameterTable()) {
    EXPECT_TRUE(manual.find("| `" + std::string(info.name) + "` |") != std::string::npos)
        << info.name;
    EXPECT_FALSE(SetParameter(parameters, info.name, nullptr).ok()) << info.name;
  }
}

}  // namespace
}  // namespace arcsim::github
