#include "controller/metrics/registry.h"

#include <gtest/gtest.h>

#include "core/runtime/await.h"

namespace arcsim::metrics {
namespace {

TEST(RegistryTest, WritesPrometheusText) {
  Registry registry;
  registry.Gauge("unused", "Has no series.", {});
  Family& jobs = registry.Declare("jobs", {Type::kCounter, "Jobs.", {"repo", "event"}, {}});
  jobs.Add({{"repo", "a\"b"}, {"undeclared", "x"}});
  jobs.Add({{"repo", "a\"b"}}, 2);
  Family& wait = registry.Declare("wait", {Type::kHistogram, "Waits.", {}, {0.5, 2}});
  for (const double seconds : {0.5, 1.0, 7.0}) wait.Observe({}, seconds);

  EXPECT_EQ(registry.Render(), R"(# HELP jobs Jobs.
# TYPE jobs counter
jobs{event="",repo="a\"b"} 3
# HELP wait Waits.
# TYPE wait histogram
wait_bucket{le="0.5"} 1
wait_bucket{le="2"} 2
wait_bucket{le="+Inf"} 3
wait_sum 8.5
wait_count 3
)");
}

TEST(RegistryTest, ServesOnlyItsPath) {
  VirtualClock clock;
  Registry registry("/stats");
  registry.Gauge("up", "Up.", {}).Set({}, 1);
  EXPECT_TRUE(RunToCompletion(clock, registry.Send({.path = "/stats"}))->text.ends_with("up 1\n"));
  EXPECT_EQ(RunToCompletion(clock, registry.Send({.path = "/metrics"}))->code, 404);
}

TEST(RegistryTest, ReadsListenAddresses) {
  EXPECT_EQ(*ListenPort(":8080"), 8080);
  EXPECT_EQ(*ListenPort("[::]:90"), 90);
  EXPECT_EQ(ListenPort("8080").status().message(),
            "listen tcp: address 8080: missing port in address");
  EXPECT_FALSE(ListenPort(":70000").ok());
}

}  // namespace
}  // namespace arcsim::metrics
