#include "core/kube/object_set.h"

#include <gtest/gtest.h>

#include "core/kube/testing.h"

namespace arcsim::kube {
namespace {

SharedJson JsonOf(const std::optional<Object>& object) {
  return object ? object->shared() : nullptr;
}

// Reads in order are rare, so that the sorted copy is dropped and made again many times.
TEST(ObjectSetTest, AgreesWithAPlainMapHoweverSeldomItIsReadInOrder) {
  EXPECT_TRUE(rc::check([] {
    ObjectSet objects;
    std::map<Key, SharedJson> plain;
    for (int step = 0; step < 300; ++step) {
      const Key key{PickText({"", "a", "a-b"}), PickText({"x", "y", "z"})};
      const auto before = plain.extract(key);
      const SharedJson expected = before ? before.mapped() : nullptr;
      if (PickBelow(3) == 0) {
        RC_ASSERT(JsonOf(objects.Remove(key)) == expected);
        RC_ASSERT(objects.Find(key) == nullptr);
      } else {
        Json metadata = {{"name", key.name}};
        if (!key.ns.empty()) metadata["namespace"] = key.ns;
        plain[key] = Share({{"metadata", metadata}});
        RC_ASSERT(JsonOf(objects.Put(Object(plain[key]))) == expected);
        RC_ASSERT(objects.Find(key)->shared() == plain[key]);
      }
      RC_ASSERT(objects.size() == plain.size());
      if (PickBelow(30) != 0) continue;
      RC_ASSERT(std::ranges::equal(objects.sorted(), plain, [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.shared() == b.second;
      }));
    }
  }));
}

}  // namespace
}  // namespace arcsim::kube
