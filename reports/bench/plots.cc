#include "reports/bench/plots.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "reports/bench/chart.h"
#include "reports/bench/wording.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

// The points of a line. It breaks where one is not finite.
struct PlotLine {
  std::vector<double> x;
  std::vector<double> y;
};

std::vector<double> AllOf(const std::vector<PlotLine>& lines,
                          std::vector<double> PlotLine::* coordinate, std::vector<double> more) {
  for (const PlotLine& line : lines) std::ranges::copy(line.*coordinate, std::back_inserter(more));
  return more;
}

std::string LegendEntry(const BenchResults& results, std::size_t setting,
                        std::string_view remark = "") {
  return fmt::format(R"(<span class="s{}">{}. {}{}</span>)", setting, SeriesKey(setting),
                     EscapeHtml(results.Label(results.settings[setting])), remark);
}

std::string SettingsLegend(const BenchResults& results) {
  std::string legend;
  for (std::size_t i = 0; i < results.settings.size(); ++i) legend += LegendEntry(results, i);
  return legend;
}

// Each line gets its marker and its number at another place along it, so that lines which run
// together can all be found.
std::string DrawLines(const BenchResults& results, const std::vector<PlotLine>& lines,
                      const Axis& x, const Axis& y) {
  std::string svg;
  std::string markers;
  PointLabels labels;
  for (std::size_t setting = 0; setting < lines.size(); ++setting) {
    std::string path;
    std::vector<std::pair<double, double>> drawn;
    bool joined = false;
    for (std::size_t i = 0; i < lines[setting].x.size(); ++i) {
      const double left = x.Place(lines[setting].x[i]);
      const double top = y.Place(lines[setting].y[i]);
      const bool was_joined = std::exchange(joined, std::isfinite(left + top));
      if (!joined) continue;
      // A point with no neighbour shows as a short stroke.
      path += was_joined ? fmt::format("L{:.1f} {:.1f}", left, top)
                         : fmt::format("M{:.1f} {:.1f}h3", left - 1.5, top);
      drawn.emplace_back(left, top);
    }
    if (drawn.empty()) continue;
    const auto [left, top] = drawn[drawn.size() * (setting + 1) / (lines.size() + 1)];
    labels.Add(setting, left, top);
    const std::string label = results.Label(results.settings[setting]);
    svg += SeriesGroup(setting, label, fmt::format(R"(<path class="line" d="{}"/>)", path));
    markers += SeriesGroup(setting, label, SeriesMarker(setting, left, top));
  }
  return svg + markers + labels.Svg();
}

// A pooled limit is drawn for a scale set too, since that is how a hidden miss is seen.
std::vector<Objective> ObjectivesToDraw(const BenchResults& results, const std::string& scale_set) {
  const bool alone = results.SeveralScaleSets().empty();
  std::vector<Objective> objectives = results.objectives;
  std::erase_if(objectives, [&](const Objective& objective) {
    return !alone && !objective.scale_set.empty() && !objective.Limits(scale_set);
  });
  return objectives;
}

std::vector<double> LimitsOf(const std::vector<Objective>& objectives) {
  std::vector<double> limits(objectives.size());
  std::ranges::transform(objectives, limits.begin(), ToSeconds, &Objective::limit);
  return limits;
}

std::string HorizontalLimit(const Objective& objective, const Axis& y) {
  return fmt::format(
      R"(<path class="limit" d="M{1} {0:.1f}H{2}"/><text class="slo" x="{2}" y="{0:.1f}" dy="-5" text-anchor="end">SLO {3}</text>)",
      y.Place(ToSeconds(objective.limit)), kPlotLeft, kPlotRight, EscapeHtml(Show(objective)));
}

// A line that meets the objective passes to the left of the dot.
std::string VerticalLimit(const Objective& objective, const Axis& x, const Axis& y) {
  const std::string_view key = InfoOf(objective.figure).key;
  const double percent = key == "max" ? 100 : std::stod(std::string(key.substr(1)));
  return fmt::format(
      R"(<path class="limit" d="M{0:.1f} {1}V{2:.1f}"/><circle class="slo" cx="{0:.1f}" cy="{2:.1f}" r="3.5"/>)"
      R"(<text class="slo" x="{0:.1f}" y="{2:.1f}" dx="6" dy="16">SLO {3}</text>)",
      x.Place(ToSeconds(objective.limit)), kPlotBottom, y.Place(percent),
      EscapeHtml(Show(objective)));
}

// The steps that join the unbeaten points, from the cheapest to the quickest.
std::string Frontier(std::vector<std::pair<double, double>> points) {
  std::ranges::sort(points);
  std::string path;
  for (const auto& [left, top] : points) {
    path += path.empty() ? fmt::format("M{:.1f} {:.1f}", left, top)
                         : fmt::format("H{:.1f}V{:.1f}", left, top);
  }
  return fmt::format(R"(<path class="frontier" d="{}"/>)", path);
}

}  // namespace

std::string DistributionPlot(const BenchResults& results, const std::string& scale_set) {
  std::vector<PlotLine> lines;
  for (const Setting& setting : results.settings) {
    PlotLine& line = lines.emplace_back();
    for (int percent = 0; percent <= 100; ++percent) {
      const auto wait = [&](const Figures& figures) { return figures.percentiles.at(percent); };
      line.x.push_back(setting.Over(wait, scale_set).mean);
      line.y.push_back(percent);
    }
  }
  const std::vector<Objective> objectives = ObjectivesToDraw(results, scale_set);
  const Axis x =
      Axis::ForWaits(AllOf(lines, &PlotLine::x, LimitsOf(objectives)), kPlotLeft, kPlotRight);
  const Axis y({100}, kPlotBottom, kPlotTop);
  std::string svg = x.Horizontal("simulated wait (seconds)") + y.Vertical("jobs started (%)") +
                    DrawLines(results, lines, x, y);
  for (const Objective& objective : objectives) svg += VerticalLimit(objective, x, y);
  return Picture(svg, SettingsLegend(results));
}

std::string OverTimePlots(const BenchResults& results, const std::string& scale_set) {
  const bool in_hours = std::ranges::any_of(results.settings, [](const Setting& setting) {
    return setting.runs.front().figures.over_time.step >= 5min;
  });
  std::vector<PlotLine> waits;
  std::vector<PlotLine> runners;
  for (const Setting& setting : results.settings) {
    const Figures* figures = setting.runs.front().FiguresOf(scale_set);
    const OverTime series = figures != nullptr ? figures->over_time : OverTime{};
    std::vector<double> middles;
    middles.reserve(series.runners.size());
    for (std::int64_t i = 0; i < std::ssize(series.runners); ++i)
      middles.push_back(ToSeconds(series.step * i + series.step / 2) / (in_hours ? 3600 : 60));
    waits.push_back({middles, series.p95});
    runners.push_back({middles, series.runners});
  }
  std::vector<Objective> objectives = ObjectivesToDraw(results, scale_set);
  std::erase_if(objectives, [](const Objective& one) { return one.figure != &Figures::p95; });
  const Axis x(AllOf(runners, &PlotLine::x, {}), kPlotLeft, kPlotRight);
  const Axis wait =
      Axis::ForWaits(AllOf(waits, &PlotLine::y, LimitsOf(objectives)), kPlotBottom, kPlotTop);
  const Axis count(AllOf(runners, &PlotLine::y, {}), kPlotBottom, kPlotTop);
  const std::string time =
      x.Horizontal(fmt::format("{} since {}", in_hours ? "hours" : "minutes",
                               results.warm_up > Duration{} ? "the warm-up" : "the first job"));
  std::string svg = time + wait.Vertical("p95 wait (seconds)") + DrawLines(results, waits, x, wait);
  for (const Objective& objective : objectives) svg += HorizontalLimit(objective, wait);
  return Picture(svg, "") +
         Picture(time + count.Vertical("runners online") + DrawLines(results, runners, x, count),
                 SettingsLegend(results));
}

std::string StagesPlot(const BenchResults& results) {
  constexpr double kRowHeight = 36;
  const auto total = [](const Figures& figures) {
    return std::accumulate(figures.stage_means.begin(), figures.stage_means.end(), 0.0);
  };
  std::vector<double> totals(results.settings.size());
  std::ranges::transform(results.settings, totals.begin(),
                         [&](const Setting& setting) { return setting.Over(total).mean; });
  const Axis x(totals, kPlotLeft, kPlotRight);
  std::string bars;
  double top = kPlotTop;
  for (std::size_t setting = 0; setting < totals.size(); ++setting, top += kRowHeight) {
    bars += fmt::format(R"(<text x="{}" y="{}">{}. {}</text>)", kPlotLeft + 4, top + 12,
                        setting + 1, EscapeHtml(results.Label(results.settings[setting])));
    double reached = 0;
    for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
      const double seconds = results.settings[setting].StageMean(stage).mean;
      if (std::isnan(seconds)) continue;
      bars += fmt::format(
          R"svg(<rect x="{0:.1f}" y="{1}" width="{2:.1f}" height="14" style="fill:var(--{3})"><title>{3}: {4:.2f}s</title></rect>)svg",
          x.Place(reached), top + 17, x.Place(seconds) - kPlotLeft, kLatencyStages.at(stage),
          seconds);
      reached += seconds;
    }
  }
  std::string legend;
  for (const std::string_view stage : kLatencyStages) {
    legend += fmt::format(
        R"html(<span><i class="swatch" style="background:var(--{0})"></i>{0}</span>)html", stage);
  }
  return Picture(x.Horizontal("mean simulated wait (seconds)", top) + bars, legend, top);
}

std::string CostPlot(const BenchResults& results) {
  const Objective objective = results.MainObjective();
  std::vector<double> costs;
  std::vector<Estimate> waits;
  std::vector<double> heights = {ToSeconds(objective.limit)};
  for (const Setting& setting : results.settings) {
    costs.push_back(setting.Over(results.cost).mean);
    waits.push_back(results.MainWait(setting));
    heights.push_back(waits.back().mean + waits.back().margin.value_or(0));
  }
  const Axis x(costs, kPlotLeft, kPlotRight);
  const Axis y = Axis::ForWaits(heights, kPlotBottom, kPlotTop);
  const std::vector<bool> unbeaten = results.Unbeaten();
  const Setting* cheapest = results.Cheapest();
  std::vector<std::pair<double, double>> frontier;
  PointLabels labels;
  std::string points;
  std::string legend;
  for (std::size_t setting = 0; setting < costs.size(); ++setting) {
    const auto& [mean, margin] = waits[setting];
    if (!std::isfinite(mean + costs[setting])) {
      legend += LegendEntry(results, setting, " (off the scale)");
      continue;
    }
    const double left = x.Place(costs[setting]);
    const double top = y.Place(mean);
    std::string marks =
        fmt::format(R"(<path class="margin" d="M{:.1f} {:.1f}V{:.1f}"/>{})", left,
                    y.Place(std::max(0.0, mean - margin.value_or(0))),
                    y.Place(mean + margin.value_or(0)), SeriesMarker(setting, left, top));
    std::string remark;
    if (unbeaten[setting]) {
      marks += fmt::format(R"(<circle class="ring" cx="{:.1f}" cy="{:.1f}" r="9"/>)", left, top);
      frontier.emplace_back(left, top);
      remark = " <b>unbeaten</b>";
    }
    if (&results.settings[setting] == cheapest)
      remark += R"( <b class="badge passed">cheapest</b>)";
    points += SeriesGroup(setting, results.Label(results.settings[setting]), marks);
    labels.Add(setting, left, top);
    legend += LegendEntry(results, setting, remark);
  }
  std::string whose = objective.scale_set.empty() ? "" : " of " + objective.scale_set;
  if (objective.scale_set == kEachScaleSet) whose = " of the worst set";
  return Picture(
      x.Horizontal(fmt::format("simulated {}", InfoOf(results.cost).heading)) +
          y.Vertical(fmt::format("{} wait{} (seconds)", InfoOf(objective.figure).key, whose)) +
          (results.objectives.empty() ? "" : HorizontalLimit(objective, y)) + Frontier(frontier) +
          points + labels.Svg(),
      legend);
}

}  // namespace arcsim::reports
