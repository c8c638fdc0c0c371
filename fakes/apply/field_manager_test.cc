#include "fakes/apply/field_manager.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/kube/merge_patch.h"
#include "core/types/testing.h"
#include "core/types/three_way.h"

namespace arcsim::apply {
namespace {

using kube::Yaml;

// One object, and the writes to it.
class Managed {
 public:
  explicit Managed(std::string kind = "Pod")
      : kind_(std::move(kind)), manager_(FieldManager::ForBuiltIn(*types::FindKind("v1", kind_))) {}
  Managed(std::string kind, Json schema)
      : kind_(std::move(kind)),
        manager_(FieldManager::ForCustomResource(Share(std::move(schema)))) {}

  // Gives the failure's message, or "".
  std::string Apply(const std::string& who, Json config, bool force = false) {
    Result<Json> merged =
        manager_.Apply(live, Complete(std::move(config)), "v1", kind_, As(who), force);
    if (!merged.ok()) return merged.status().message();
    live = *std::move(merged);
    return "";
  }

  void Update(const std::string& who, const Json& patch, const std::string& subresource = "") {
    Json updated = live;
    kube::ApplyMergePatch(updated, Complete(patch));
    manager_.TrackUpdate(live, updated, As(who, subresource));
    live = std::move(updated);
  }

  const Json& FieldsOf(std::string_view who) const {
    return At(FindItem(At(live, "metadata", "managedFields"), "manager", who), "fieldsV1");
  }

  Writer As(const std::string& who, const std::string& subresource = "") {
    return {who, subresource, now_ += 1s, true};
  }

  Json live;

 private:
  Json Complete(Json object) const {
    object["apiVersion"] = "v1";
    object["kind"] = kind_;
    object["metadata"]["name"] = "a";
    return object;
  }

  std::string kind_;
  FieldManager manager_;
  Time now_;
};

TEST(FieldManagerTest, RecordsAppliersAndUpdaters) {
  Managed map("ConfigMap");
  ASSERT_EQ(map.Apply("helm", Yaml("data: {k: v}")), "");
  map.Update("editor", Yaml("metadata: {labels: {a: b}}"));
  EXPECT_EQ(At(map.live, "metadata", "managedFields"), Yaml(R"(
    - {manager: helm, operation: Apply, apiVersion: v1, time: "1970-01-01T00:00:01Z",
       fieldsType: FieldsV1, fieldsV1: {f:data: {f:k: {}}}}
    - {manager: editor, operation: Update, apiVersion: v1, time: "1970-01-01T00:00:02Z",
       fieldsType: FieldsV1, fieldsV1: {f:metadata: {f:labels: {.: {}, f:a: {}}}}})"));
}

TEST(FieldManagerTest, ConflictsUntilForced) {
  Managed map("ConfigMap");
  ASSERT_EQ(map.Apply("helm", Yaml("data: {a: x, b: x}")), "");
  map.Update("editor", Yaml("data: {b: edited}"));
  EXPECT_EQ(map.Apply("argo", Yaml("data: {a: z, b: z}")),
            "Apply failed with 2 conflicts: conflicts with \"editor\" using v1:\n- .data.b\n"
            "conflicts with \"helm\":\n- .data.a");
  EXPECT_EQ(map.Apply("argo", Yaml("data: {a: z, b: z}"), true), "");
  EXPECT_EQ(At(map.live, "metadata", "managedFields").size(), 1);
}

TEST(FieldManagerTest, AFieldGoesWhenItsLastApplierDropsIt) {
  Managed map("ConfigMap");
  ASSERT_EQ(map.Apply("helm", Yaml("data: {own: x, shared: x}")), "");
  ASSERT_EQ(map.Apply("argo", Yaml("data: {shared: x}")), "");
  ASSERT_EQ(map.Apply("helm", Yaml("{}")), "");
  EXPECT_EQ(At(map.live, "data"), Yaml("shared: x"));
  ASSERT_EQ(map.Apply("argo", Yaml("{}")), "");
  EXPECT_FALSE(map.live.contains("data"));
}

TEST(FieldManagerTest, OrdersSharedListsAsTheRealServerDoes) {
  Managed pod;
  const auto after = [&](const std::string& who, std::string_view names) {
    Json config;
    for (const char name : names) {
      config["spec"]["containers"].push_back({{"name", std::string(1, name)}});
    }
    std::string order = pod.Apply(who, config);
    for (const Json& container : Items(pod.live, "spec", "containers"))
      order += Text(container, "name");
    return order;
  };
  EXPECT_EQ(after("m", "abc"), "abc");
  EXPECT_EQ(after("n", "xb"), "axbc");
  EXPECT_EQ(after("m", "cba"), "xcba");
  EXPECT_EQ(after("o", "yaz"), "xcbyaz");
  EXPECT_EQ(after("m", "dbe"), "xdbyaze");
  EXPECT_EQ(after("n", "bwx"), "dbyazewx");
  EXPECT_EQ(after("o", "zy"), "dbzewxy");
}

TEST(FieldManagerTest, ACustomSchemaSaysWhatIsOwnedWhole) {
  Managed custom("Sprocket", Yaml(R"(
    type: object
    properties:
      whole: {type: object, x-kubernetes-map-type: atomic}
      free: {type: object, x-kubernetes-preserve-unknown-fields: true}
      set: {type: array, x-kubernetes-list-type: set, items: {type: integer}}
      ports:
        type: array
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [port, protocol]
        items: {type: object, properties: {port: {type: integer}, protocol: {default: TCP}}})"));
  ASSERT_EQ(custom.Apply(
                "m", Yaml("{whole: {a: 1}, free: {a: {b: [1]}}, set: [1], ports: [{port: 80}]}")),
            "");
  EXPECT_EQ(custom.FieldsOf("m"), Yaml(R"({
    f:whole: {}, f:free: {f:a: {.: {}, f:b: {}}}, f:set: {v:1: {}},
    f:ports: {'k:{"port":80,"protocol":"TCP"}': {.: {}, f:port: {}}}})"));
  EXPECT_EQ(custom.Apply("m", Yaml("{set: [1, 1], typo: 1}")),
            "failed to create typed patch object (/a; /v1, Kind=Sprocket): errors:\n"
            "  .set: duplicate entries for key [=1]\n  .typo: field not declared in schema");
}

TEST(FieldManagerTest, WhoOwnedPartOfAMapOwnsItOnceItIsAtomic) {
  Managed before("Sprocket", Yaml("properties: {map: {type: object}}"));
  ASSERT_EQ(before.Apply("m", Yaml("map: {a: 1}")), "");
  Managed after("Sprocket",
                Yaml("properties: {map: {type: object, x-kubernetes-map-type: atomic}}"));
  after.live = before.live;
  EXPECT_EQ(after.Apply("n", Yaml("map: {b: 1}")),
            "Apply failed with 1 conflict: conflict with \"m\": .map");
}

TEST(FieldManagerTest, ACrdCanBeAppliedWithEveryFormOfSchema) {
  const Json crd = Yaml(R"(
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec:
      versions:
        - schema:
            openAPIV3Schema:
              items: {type: string}
              additionalProperties: {type: string}
              default: {a: [1]})");
  const types::Type& type = types::Named("apiextensions.v1.CustomResourceDefinition");
  const Result<Json> merged =
      FieldManager::ForBuiltIn(type).Apply(nullptr, crd, type.api_version, type.name(), {}, false);
  ASSERT_EQ(merged.status().message(), "");
  EXPECT_EQ(At(*merged, "spec", "versions"), At(crd, "spec", "versions"));
}

TEST(FieldManagerTest, StatusAndSpecAreOwnedThroughTheirOwnEndpoints) {
  Managed pod;
  pod.Update("creator", Yaml("{spec: {hostname: a}, status: {phase: Pending}}"));
  pod.Update("kubelet", Yaml("{spec: {nodeName: b}, status: {phase: Running}}"), "status");
  EXPECT_FALSE(Has(pod.FieldsOf("creator"), "f:status"));
  EXPECT_EQ(pod.FieldsOf("kubelet"), Yaml("f:status: {f:phase: {}}"));
}

TEST(FieldManagerTest, AClearedObjectIsNotTrackedUntilItsNextApply) {
  Managed map("ConfigMap");
  map.Update("creator", Yaml("data: {k: v}"));
  map.Update("editor", Yaml("metadata: {managedFields: [{}]}"));
  map.Update("editor", Yaml("data: {k: w}"));
  EXPECT_FALSE(Has(map.live, "metadata", "managedFields"));
  EXPECT_EQ(map.Apply("helm", Yaml("data: {k: x}")),
            "Apply failed with 1 conflict: conflict with \"before-first-apply\" using v1: .data.k");
}

TEST(FieldManagerTest, KubectlTakesOverWhatItAppliedClientSide) {
  Managed map("ConfigMap");
  map.Update("kubectl-client-side-apply",
             types::WithLastApplied(Yaml(
                 "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: x, b: x}}")));
  map.Update("editor", Yaml("data: {b: edited}"));
  EXPECT_EQ(map.Apply("kubectl", Yaml("data: {a: z, b: z}")),
            "Apply failed with 1 conflict: conflict with \"editor\" using v1: .data.b");
  EXPECT_EQ(map.Apply("kubectl", Yaml("data: {a: z}")), "");
  EXPECT_EQ(At(types::LastApplied(map.live), "data"), Yaml("a: z"));
}

TEST(FieldManagerTest, FoldsOldUpdatersTogether) {
  Managed map("ConfigMap");
  for (int i = 0; i < 12; ++i)
    map.Update(std::to_string(i), Yaml(fmt::format("data: {{k{}: v}}", i)));
  EXPECT_EQ(At(map.live, "metadata", "managedFields").size(), 10);
  EXPECT_EQ(map.FieldsOf("ancient-changes"), Yaml("f:data: {.: {}, f:k0: {}, f:k1: {}, f:k2: {}}"));
}

TEST(FieldManagerTest, ScalingTakesTheReplicas) {
  Managed set("ReplicationController");
  ASSERT_EQ(set.Apply("helm", Yaml("spec: {replicas: 1}")), "");
  Json scaled = set.live;
  scaled["spec"]["replicas"] = 2;
  EXPECT_EQ(TrackScale(set.live, scaled, ".spec.replicas", set.As("hpa", "scale"), true).code(),
            409);
  ASSERT_TRUE(TrackScale(set.live, scaled, ".spec.replicas", set.As("hpa", "scale")).ok());
  set.live = scaled;
  scaled["spec"]["replicas"] = 3;
  EXPECT_EQ(
      TrackScale(set.live, scaled, ".spec.replicas", set.As("other", "scale"), true).message(),
      "Apply failed with 1 conflict: conflict with \"hpa\" with subresource \"scale\" using "
      "autoscaling/v1: .spec.replicas");
  EXPECT_EQ(set.Apply("helm", Yaml("spec: {replicas: 1}")),
            "Apply failed with 1 conflict: conflict with \"hpa\" with subresource \"scale\" using "
            "v1: .spec.replicas");
}

TEST(FieldManagerTest, ANewTimeAloneIsNoChange) {
  Managed map("ConfigMap");
  ASSERT_EQ(map.Apply("helm", Yaml("data: {k: v}")), "");
  const Json before = map.live;
  ASSERT_EQ(map.Apply("helm", Yaml("data: {k: w}")), "");
  Json changed = map.live;
  KeepTimesIfUnchanged(before, changed);
  EXPECT_EQ(changed, map.live);
  changed["data"]["k"] = "v";
  KeepTimesIfUnchanged(before, changed);
  EXPECT_EQ(changed, before);
}

TEST(FieldManagerTest, ASoleApplierGetsExactlyWhatItLastApplied) {
  EXPECT_TRUE(rc::check([] {
    Managed pod;
    pod.live = Yaml("{apiVersion: v1, kind: Pod, metadata: {name: a}}");
    const Json config = types::PickPod();
    RC_ASSERT(pod.Apply("m", types::PickPod()).empty());
    RC_ASSERT(pod.Apply("m", config).empty());
    const Json once = pod.live;
    RC_ASSERT(pod.Apply("m", config).empty());
    RC_ASSERT(pod.live == once);
    pod.live["metadata"].erase("managedFields");
    RC_ASSERT(pod.live == config);
  }));
}

TEST(FieldManagerTest, NamesAManagerAfterItsUserAgent) {
  EXPECT_EQ(ManagerFromUserAgent("helm/3.19 (linux)"), "helm");
}

}  // namespace
}  // namespace arcsim::apply
