#include "reports/bench/formats.h"

#include <limits>
#include <set>

#include <gmock/gmock.h>

#include "reports/bench/chart.h"

namespace arcsim::reports {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// A run for each p95.
Setting SettingOf(std::string value, double idle_hours, const std::vector<double>& p95s) {
  Setting setting{{std::move(value)}};
  for (const double p95 : p95s) {
    setting.runs.push_back({.figures = {.jobs = 10, .p95 = p95, .idle_runner_hours = idle_hours}});
  }
  return setting;
}

TEST(EstimateTest, TheIntervalIsStudents) {
  // The standard deviation is 1, and t with two degrees of freedom is 4.303.
  const Estimate estimate = EstimateOf({9, 10, 11});
  EXPECT_EQ(estimate.mean, 10);
  EXPECT_NEAR(*estimate.margin, 2.484, 0.001);
  EXPECT_EQ(Show(estimate, InfoOf(&Figures::p95)), "10.0s ±2.5");
  EXPECT_FALSE(EstimateOf({9}).margin);
}

TEST(BenchResultsTest, TheCheapestMeetsTheObjectiveUnderEverySeedAndTiesGoToTheFirst) {
  BenchResults results{
      .keys = {"k"},
      .settings = {SettingOf("once too slow", 0, {1, 31}), SettingOf("dear", 5, {1, 1}),
                   SettingOf("first", 2.001, {30, 30}), SettingOf("second", 2, {1, 1})},
      .objectives = {{&Figures::p95, 30s}}};
  EXPECT_EQ(results.Label(*results.Cheapest()), "k=first");
  results.settings[2].runs[1].figures.never_started = 1;
  EXPECT_EQ(results.Label(*results.Cheapest()), "k=second");
  results.cost = &Figures::node_hours;
  EXPECT_EQ(results.Label(*results.Cheapest()), "k=dear");
}

TEST(BenchResultsTest, ASettingIsUnbeatenUnlessAnotherIsBetterInOneWayAndNoWorseInTheOther) {
  BenchResults results{.settings = {SettingOf("cheap", 1, {50}), SettingOf("same", 1, {50}),
                                    SettingOf("slower", 1, {60}), SettingOf("quick", 5, {2}),
                                    SettingOf("dearer", 6, {2}),
                                    SettingOf("left jobs out", 0, {1})}};
  results.settings.back().runs[0].figures.never_started = 1;
  EXPECT_EQ(results.Unbeaten(), (std::vector{true, true, false, true, false, false}));
}

TEST(BenchResultsTest, AScaleSetsOwnLimitHoldsUnderEverySeedThatGaveItAJob) {
  Setting setting = SettingOf("v", 0, {5, 5, 5});
  setting.runs[0].scale_sets["rare"].p95 = kNotKnown;
  setting.runs[1].scale_sets["rare"].p95 = 10;
  setting.runs[2].scale_sets["rare"].p95 = 40;
  EXPECT_EQ(setting.Over(&Figures::p95, "rare").mean, 25);
  BenchResults results{.objectives = {{&Figures::p95, 30s}}};
  EXPECT_TRUE(results.MeetsObjectives(setting));
  EXPECT_EQ(results.HiddenMisses(setting).at(0).wait, 40);
  results.objectives.push_back({&Figures::p95, 40s, "rare"});
  EXPECT_TRUE(results.MeetsObjectives(setting));
  EXPECT_TRUE(results.HiddenMisses(setting).empty());
  results.objectives.push_back({&Figures::p95, 30s, "*"});
  EXPECT_FALSE(results.MeetsObjectives(setting));
}

TEST(BenchFormatsTest, FortySeriesAllLookDifferent) {
  std::set<std::string> looks;
  for (std::size_t series = 0; series < 40; ++series) {
    const std::string group = SeriesGroup(series, "", SeriesMarker(series, 0, 0));
    looks.insert(group.substr(group.find("color=")));
  }
  EXPECT_EQ(looks.size(), 40);
}

TEST(BenchFormatsTest, CsvCellsCannotBecomeFormulas) {
  const std::string csv =
      BenchCsv({.name = "=1+1",
                .keys = {"@k"},
                .settings = {SettingOf("\t+a,\"b\"", 0, {1}), SettingOf("x;-y", 0, {1})}});
  EXPECT_THAT(csv, HasSubstr("scenario,'@k,seeds,"));
  EXPECT_THAT(csv, HasSubstr("\n'=1+1,\"' +a,\"\"b\"\"\",1,"));
  EXPECT_THAT(csv, HasSubstr(",\"x;'-y\","));
}

TEST(BenchFormatsTest, AnEndlessWaitIsNeverANumber) {
  const BenchResults results{
      .keys = {"k"}, .settings = {SettingOf("v", 1, {2, std::numeric_limits<double>::infinity()})}};
  EXPECT_THAT(BenchText(results), HasSubstr("0.0s  never  0.0s"));
  EXPECT_FALSE(
      Has(Items(Json::parse(BenchJson(results)), "settings").at(0), "simulated", "p95", "mean"));
  EXPECT_THAT(BenchCsv(results), Not(HasSubstr("inf")));
  EXPECT_THAT(BenchHtml(results), HasSubstr("k=v (off the scale)"));
}

TEST(BenchFormatsTest, ThePageHasItsPlotsAndOnlyItsOwnMarkup) {
  Setting setting = SettingOf("<script>", 1, {2});
  setting.runs[0].scale_sets = {{"<script>", {}}, {"other", {}}};
  const std::string html = BenchHtml({.file = "<script>",
                                      .name = "<script>",
                                      .keys = {"<script>"},
                                      .settings = {setting},
                                      .objectives = {{&Figures::p95, 30s, "<script>"}},
                                      .notes = {"<script>"}});
  EXPECT_THAT(html, Not(HasSubstr("<script")));
  for (const char* part :
       {"jobs started (%)", "mean simulated wait (seconds)", "simulated idle runner-hours",
        "runners online", "class=\"ring\"", "class=\"limit\"", "Scale set other"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
}

}  // namespace
}  // namespace arcsim::reports
