#include "fakes/apply/field_set.h"

#include <set>

#include <gmock/gmock.h>

#include "core/kube/testing.h"

namespace arcsim::apply {
namespace {

FieldSet PickFieldSet(int depth) {
  FieldSet set;
  if (depth == 0) return set;
  for (const std::string& step : kube::PickSome({"f:a", "f:b", "v:1"})) {
    const bool member = kube::PickBelow(2) == 0;
    set.Put(step, member, PickFieldSet(depth - 1));
  }
  return set;
}

std::set<std::string> PathSet(const FieldSet& set) {
  const Strings paths = set.Paths();
  return {paths.begin(), paths.end()};
}

TEST(FieldSetTest, ParsesWhatAClientWroteAndNamesItsPaths) {
  const auto set = FieldSet::Parse(kube::Yaml(
      R"({f:ports: {'k:{"protocol": "TCP", "port": 80}': {.: {}, f:name: {}}}, f:z: {}})"));
  EXPECT_THAT(set->Paths(), ::testing::ElementsAre(".z", R"(.ports[port=80,protocol="TCP"])",
                                                   R"(.ports[port=80,protocol="TCP"].name)"));
  EXPECT_FALSE(FieldSet::Parse(kube::Yaml("{'k:{': {}}")).has_value());
  EXPECT_FALSE(FieldSet::Parse(kube::Yaml("{f:a: 1}")).has_value());
}

TEST(FieldSetTest, BehavesAsASetOfPaths) {
  EXPECT_TRUE(rc::check([] {
    const FieldSet a = PickFieldSet(3);
    const FieldSet b = PickFieldSet(3);
    std::set<std::string> either = PathSet(b);
    std::set<std::string> both;
    std::set<std::string> only_a;
    for (const std::string& path : a.Paths())
      (either.insert(path).second ? only_a : both).insert(path);

    FieldSet added = a;
    added.Add(b);
    FieldSet removed = a;
    removed.Remove(b);
    RC_ASSERT(PathSet(added) == either);
    RC_ASSERT(PathSet(removed) == only_a);
    RC_ASSERT(PathSet(a.Intersection(b)) == both);
    RC_ASSERT(FieldSet::Parse(removed.tree())->tree() == removed.tree());
  }));
}

}  // namespace
}  // namespace arcsim::apply
