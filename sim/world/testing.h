#pragma once

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "core/base/yaml.h"
#include "core/runtime/await.h"
#include "sim/world/world.h"

namespace arcsim::sim::testing {

// A started world with default options, and no scenario.
class WorldTest : public ::testing::Test {
 protected:
  WorldTest() { EXPECT_EQ(ErrorOf(world.Start()), ""); }

  // Runs the task to its end, and gives its error message or "".
  std::string ErrorOf(Task<Status> task) {
    return RunToCompletion(clock, std::move(task)).message();
  }

  // The stored object, or null.
  Json Stored(std::string_view kind, const kube::Key& key) const {
    const kube::Object* object = world.state().Find(kind, key);
    return object != nullptr ? object->json() : Json();
  }

  static SharedJson Manifest(const std::string& yaml) { return Share(ParseYamlValue(yaml)); }

  VirtualClock clock;
  Trace trace{clock};
  World world{clock, trace, {}};
  kube::Client& admin = world.admin();
};

}  // namespace arcsim::sim::testing
