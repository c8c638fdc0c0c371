#include "reports/bench/formats.h"

#include <limits>

#include <gmock/gmock.h>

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

TEST(BenchFormatsTest, ThePageHasThreePlotsAndOnlyItsOwnMarkup) {
  const std::string html = BenchHtml({.name = "<script>",
                                      .keys = {"<script>"},
                                      .settings = {SettingOf("<script>", 1, {2})},
                                      .notes = {"<script>"}});
  EXPECT_THAT(html, Not(HasSubstr("<script")));
  for (const char* axis :
       {"jobs started (%)", "mean simulated wait (seconds)", "simulated idle runner-hours"}) {
    EXPECT_THAT(html, HasSubstr(axis));
  }
}

}  // namespace
}  // namespace arcsim::reports
