#include "fakes/apiserver/storage/spares.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace arcsim::apiserver {
namespace {

// Its keys are few, so that two such values overlap.
Json PickNestedValue(int depth) {
  const int shape = *rc::gen::inRange(0, depth > 0 ? 6 : 1);
  if (shape == 0)
    return Json::parse(*rc::gen::element("null", "true", "1", "1.0", "\"a\"", "\"\""));
  Json value = shape == 1 ? Json::array() : Json::object();
  for (int left = *rc::gen::inRange(0, 5); left > 0; --left) {
    Json& part = shape == 1 ? value[value.size()] : value[*rc::gen::element("a", "b", "c", "d")];
    part = PickNestedValue(depth - 1);
  }
  return value;
}

TEST(SparesTest, CopyKeepsNothingOfTheSpare) {
  EXPECT_TRUE(rc::check([] {
    Spares spares;
    spares.Offer(Spares::Share(PickNestedValue(3)));
    const Json original = PickNestedValue(3);
    RC_ASSERT(Dump(spares.Copy(original)) == Dump(original));
  }));
}

TEST(SparesTest, ObjectThatIsStillReadIsLeftAlone) {
  Spares spares;
  const SharedJson cached = Spares::Share({{"name", "old"}});
  spares.Offer(cached);
  EXPECT_EQ(Text(spares.Copy({{"name", "new"}}), "name"), "new");
  EXPECT_EQ(Text(*cached, "name"), "old");
}

}  // namespace
}  // namespace arcsim::apiserver
