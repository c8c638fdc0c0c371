#include "controller/scaleset/in_place/drift.h"

#include <gtest/gtest.h>

#include "core/base/json_parse.h"

namespace arcsim::scaleset::in_place {
namespace {

Json FromText(std::string_view text) { return *ParseJson(text); }

bool NeedsRecreation(std::string_view stored_spec) {
  const Json wanted = FromText(R"({"spec": {"containers": [{"name": "listener", "image": "a"}],
                                            "tolerations": [{"key": "mine"}], "dnsPolicy": ""}})");
  return PodNeedsRecreation(kube::Object(Share({{"spec", FromText(stored_spec)}})), wanted);
}

TEST(DriftTest, EmptyCountsAsAbsentButZeroAndEmptyTextDoNot) {
  EXPECT_TRUE(SameIgnoringEmpty(FromText(R"({"a": [{"env": []}], "b": {"c": null}})"),
                                FromText(R"({"a": [{}], "d": []})")));
  EXPECT_FALSE(SameIgnoringEmpty(FromText(R"({"labels": {"spot": ""}})"), FromText("{}")));
  EXPECT_FALSE(SameIgnoringEmpty(FromText(R"({"runAsUser": 0})"), FromText("{}")));
  EXPECT_FALSE(SameIgnoringEmpty(FromText("{}"), FromText(R"({"a": [1]})")));
}

TEST(DriftTest, WhatAdmissionAddsDoesNotRecreateThePod) {
  EXPECT_FALSE(NeedsRecreation(R"({"dnsPolicy": "ClusterFirst",
      "containers": [{"name": "mesh"}, {"name": "listener", "image": "a", "tty": false}],
      "tolerations": [{"key": "mine"}, {"key": "added"}]})"));
}

TEST(DriftTest, AChangedFieldAMovedItemOrAnExtraPortDoes) {
  EXPECT_TRUE(NeedsRecreation(R"({"containers": [{"name": "listener", "image": "b"}],
      "tolerations": [{"key": "mine"}]})"));
  EXPECT_TRUE(NeedsRecreation(R"({"containers": [{"name": "listener", "image": "a"}],
      "tolerations": [{"key": "added"}, {"key": "mine"}]})"));
  EXPECT_TRUE(NeedsRecreation(R"({"containers": [{"name": "listener", "image": "a", "ports": [{}]}],
      "tolerations": [{"key": "mine"}]})"));
}

}  // namespace
}  // namespace arcsim::scaleset::in_place
