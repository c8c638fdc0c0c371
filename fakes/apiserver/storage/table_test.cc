#include "fakes/apiserver/storage/table.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace arcsim::apiserver {
namespace {

// By key, the value of each object's one label.
using Snapshot = std::map<std::string, std::string>;

Snapshot ScanLabelled(Table& table, Revision revision, const std::string& value) {
  Snapshot found;
  table.Scan({.prefix = "a/", .label = "k", .label_value = value}, revision,
             [&](const std::string& key, const SharedJson& object) {
               if (Text(*object, "metadata", "labels", "k") == value) found[key] = value;
               return true;
             });
  return found;
}

TEST(TableTest, IndexedScansOfAnyRevisionAgreeWithAPlainMap) {
  const auto property = [] {
    VirtualClock clock;
    Trace trace(clock);
    StoreContext context{clock, trace};
    Table table(context, "", "things");
    const auto pick = [](int bound) { return *rc::gen::resize(100, rc::gen::inRange(0, bound)); };
    std::vector<Snapshot> snapshots(1);
    for (int step = 0; step < 150; ++step) {
      const std::string ns = pick(3) == 0 ? "a-b" : "a";
      const std::string name = std::to_string(pick(40));
      Snapshot model = snapshots.back();
      if (pick(5) == 0) {
        table.Remove(ns, name, "");
        model.erase(StorageKey(ns, name));
      } else {
        const std::string value = model[StorageKey(ns, name)] = std::to_string(pick(3));
        table.Put({{"metadata", {{"namespace", ns}, {"name", name}, {"labels", {{"k", value}}}}}},
                  "");
      }
      if (context.revision == std::ssize(snapshots)) snapshots.push_back(model);

      const Revision revision =
          pick(2) == 0 ? context.revision : pick(static_cast<int>(snapshots.size()));
      Snapshot expected = snapshots.at(revision);
      std::erase_if(expected, [](const auto& entry) {
        return !entry.first.starts_with("a/") || entry.second != "1";
      });
      RC_ASSERT(ScanLabelled(table, revision, "1") == expected);
    }
  };
  EXPECT_TRUE(rc::check(property));
}

TEST(TableTest, ObjectsOfALargeWorldShareEqualPartsAndStillChangeAlone) {
  VirtualClock clock;
  Trace trace(clock);
  StoreContext context{clock, trace};
  Table table(context, "", "things");
  const auto put = [&](const std::string& name, const std::string& phase) {
    return table.Put({{"metadata", {{"name", name}}}, {"status", {{"phase", phase}}}}, "");
  };
  for (int number = 0; number < 30'000; ++number) put(std::to_string(number), "Pending");
  const SharedJson first = put("first", "Pending");
  const SharedJson second = put("second", "Pending");
  EXPECT_TRUE(At(*first, "status").IsSharedWith(At(*second, "status")));

  put("second", "Running");
  EXPECT_EQ(Text(*table.Find("", "first"), "status", "phase"), "Pending");
  EXPECT_EQ(Text(*table.Find("", "second"), "status", "phase"), "Running");
}

}  // namespace
}  // namespace arcsim::apiserver
