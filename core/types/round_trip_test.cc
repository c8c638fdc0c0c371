#include "core/types/round_trip.h"

#include <gtest/gtest.h>

#include "core/types/testing.h"

namespace arcsim::types {
namespace {

using kube::Yaml;

// The result, or else the error.
Json Tripped(std::string_view type, std::string_view yaml, Decoder decoder = Decoder::kJson) {
  Json value = Yaml(yaml);
  const Status status = RoundTrip(Named(type), value, nullptr, decoder);
  return status.ok() ? value : Json(status.message());
}

TEST(RoundTripTest, AddsWhatGoAlwaysWrites) {
  EXPECT_EQ(Tripped("core.v1.Pod", "{}"),
            Yaml("{metadata: {}, spec: {containers: null}, status: {}}"));
  EXPECT_EQ(Tripped("core.v1.Container", "{}"), Yaml("{name: '', resources: {}}"));
  EXPECT_EQ(Tripped("core.v1.PodCondition", "{type: Ready}"),
            Yaml("{type: Ready, status: '', lastProbeTime: null, lastTransitionTime: null}"));
}

TEST(RoundTripTest, DropsEmptyValuesUnlessTheyAreBehindAPointer) {
  EXPECT_EQ(
      Tripped("core.v1.PodSpec",
              "{containers: [], hostNetwork: false, hostname: '', volumes: [], affinity: null,"
              " nodeSelector: {}, priority: 0, hostUsers: false, securityContext: {}}"),
      Yaml("{containers: [], priority: 0, hostUsers: false, securityContext: {}}"));
}

TEST(RoundTripTest, MakesScalarsCanonical) {
  EXPECT_EQ(Tripped("core.v1.ResourceList", "{cpu: 0.5, memory: 2048Mi, pods: null}"),
            Yaml("{cpu: 500m, memory: 2Gi, pods: '0'}"));
  EXPECT_EQ(Tripped("meta.v1.Time", "'2020-03-01T00:30:00.5+01:00'"), "2020-02-29T23:30:00Z");
  EXPECT_EQ(Tripped("meta.v1.MicroTime", "'2020-01-01T00:00:00.000001Z'"),
            "2020-01-01T00:00:00.000001Z");
  EXPECT_EQ(Tripped("meta.v1.ObjectMeta", "creationTimestamp: '0001-01-01T00:00:00Z'"), Yaml("{}"));
  EXPECT_EQ(Tripped("bytes", R"("YW\nJjYR==")"), "YWJjYQ==");
}

TEST(RoundTripTest, ReportsUnknownFieldsWithANearSpelling) {
  Json spec = Yaml("{containers: [{name: a}, {name: b, imagee: x}], zzz: 1}");
  std::vector<UnknownField> unknown;
  ASSERT_TRUE(RoundTrip(Named("core.v1.PodSpec"), spec, &unknown).ok());
  ASSERT_EQ(unknown.size(), 2);
  EXPECT_EQ(unknown[0].path, "containers[1].imagee");
  EXPECT_EQ(unknown[0].nearest, "image");
  EXPECT_EQ(unknown[0].value, "x");
  EXPECT_EQ(unknown[1].path, "zzz");
  EXPECT_EQ(spec, Yaml("containers: [{name: a, resources: {}}, {name: b, resources: {}}]"));
}

TEST(RoundTripTest, FailsAsGosJsonDecoderDoes) {
  EXPECT_EQ(Tripped("core.v1.Pod", "spec: {containers: [{env: [{value: true}]}]}"),
            "json: cannot unmarshal bool into Go struct field EnvVar.spec.containers.env.value of "
            "type string");
  EXPECT_EQ(Tripped("core.v1.PodSpec", "priority: 99999999999"),
            "json: cannot unmarshal number 99999999999 into Go struct field PodSpec.priority of "
            "type int32");
  EXPECT_EQ(Tripped("core.v1.Pod", "[]"),
            "json: cannot unmarshal array into Go value of type v1.Pod");
  EXPECT_EQ(Tripped("bytes", "plain text"), "illegal base64 data at input byte 5");
  EXPECT_EQ(Tripped("bytes", "YQ="), "illegal base64 data at input byte 3");
  EXPECT_EQ(Tripped("meta.v1.Time", "'2020-01-01'"),
            R"(parsing time "2020-01-01" as "2006-01-02T15:04:05Z07:00": cannot parse "" as "T")");
  EXPECT_EQ(Tripped("meta.v1.Time", "'2021-02-29T00:00:00Z'"),
            R"(parsing time "2021-02-29T00:00:00Z": day out of range)");
}

TEST(RoundTripTest, FailsAsGosUnstructuredConverterDoes) {
  const StringMap messages = {{"hostname: 1", "cannot convert int64 to string"},
                              {"hostname: true", "unrecognized type: string"},
                              {"priority: 1.5", "cannot convert float64 to int32"},
                              {"volumes: {}", "cannot restore slice from map"},
                              {"affinity: x", "cannot restore struct from: string"}};
  for (const auto& [spec, message] : messages) {
    EXPECT_EQ(Tripped("core.v1.PodSpec", spec, Decoder::kUnstructured), message);
  }
}

TEST(RoundTripTest, FollowsEitherFormOfASchemasParts) {
  EXPECT_EQ(Tripped("apiextensions.v1.JSONSchemaProps",
                    "{items: {type: string, typo: 1}, additionalProperties: false, default: [0]}"),
            Yaml("{items: {type: string}, additionalProperties: false, default: [0]}"));
}

TEST(RoundTripTest, ASecondTripChangesNothing) {
  EXPECT_TRUE(rc::check([] {
    Json pod = PickPod();
    pod["spec"][kube::PickText({"affinity", "overhead", "tolerations", "other"})] =
        kube::PickJson(2);
    if (!RoundTrip(Named("core.v1.Pod"), pod).ok()) return;
    Json again = pod;
    std::vector<UnknownField> unknown;
    RC_ASSERT(RoundTrip(Named("core.v1.Pod"), again, &unknown).ok());
    RC_ASSERT(unknown.empty());
    RC_ASSERT(again == pod);
  }));
}

TEST(RoundTripTest, AnEarlierVersionChangesNeitherTheResultNorTheUnknownFields) {
  EXPECT_TRUE(rc::check([] {
    const Type& type = Named("core.v1.Pod");
    Json earlier = PickPod();
    earlier["status"] = Yaml("{phase: Running, conditions: [{type: A}, {type: B, reason: C}]}");
    RC_ASSERT(RoundTrip(type, earlier).ok());
    earlier.Seal();

    Json changed = earlier;
    for (int edits = kube::PickBelow(3); edits >= 0; --edits) {
      Json& status = changed["status"];
      const bool in_item = kube::PickBelow(2) == 0 && Items(status, "conditions").size() == 2 &&
                           Items(status, "conditions")[1].is_object();
      Json& part = in_item ? status["conditions"][1] : status;
      const std::string key = kube::PickText({"phase", "conditions", "type", "reason", "other"});
      part[key] = kube::PickBelow(4) == 0 ? Json() : kube::PickJson(1);
    }

    const auto outcome = [&](const Json& known) {
      Json value = changed;
      std::vector<UnknownField> unknown;
      const Status status = RoundTrip(type, value, &unknown, Decoder::kJson, known);
      Json all = Json::array({status.ok() ? value : Json(status.message())});
      for (const UnknownField& field : unknown) all.push_back(field.path);
      return Dump(all);
    };
    changed.Seal();
    RC_ASSERT(outcome(earlier) == outcome(Json()));
  }));
}

}  // namespace
}  // namespace arcsim::types
