#include "controller/scaleset/settings.h"

#include <gmock/gmock.h>

namespace arcsim::scaleset {
namespace {

// Why the controller would not start, or "".
std::string StartupFailure(const std::string& flag, std::string_view missing_variable = "") {
  StringMap env = {{"CONTROLLER_MANAGER_POD_NAMESPACE", "systems"},
                   {"CONTROLLER_MANAGER_CONTAINER_IMAGE", "arc"}};
  env.erase(std::string(missing_variable));
  Settings settings(releases::Release{});
  Status status = settings.ReadFlags({"/manager", "--auto-scaling-runner-set-only", flag});
  if (status.ok()) status = settings.Complete(env);
  return status.ok() ? "" : status.message();
}

TEST(SettingsTest, TakesFlagsThatChangeNothing) {
  EXPECT_EQ(StartupFailure("--sync-period=10m"), "");
  EXPECT_EQ(StartupFailure("--docker-image=dind"), "");
  EXPECT_EQ(StartupFailure("--update-strategy=whenever"), "");
}

TEST(SettingsTest, RefusesWhatArcRefuses) {
  using testing::HasSubstr;
  EXPECT_THAT(StartupFailure("--log-format=xml"), HasSubstr("invalid log format"));
  EXPECT_THAT(StartupFailure("--log-level=loud"), HasSubstr("Failed to parse --log-level=loud"));
  EXPECT_THAT(StartupFailure("--workqueue-rate-limiter=x"), HasSubstr("unknown workqueue rate"));
  EXPECT_THAT(StartupFailure("--auto-scaling-runner-set-only=false"), HasSubstr("legacy mode"));
  EXPECT_EQ(StartupFailure("--", "CONTROLLER_MANAGER_POD_NAMESPACE"),
            "unable to obtain manager pod namespace");
  EXPECT_EQ(StartupFailure("--", "CONTROLLER_MANAGER_CONTAINER_IMAGE"),
            "unable to obtain listener image");
}

}  // namespace
}  // namespace arcsim::scaleset
