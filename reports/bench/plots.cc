#include "reports/bench/plots.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

constexpr double kPlotLeft = 64;
constexpr double kPlotRight = 850;
constexpr double kPlotTop = 16;
constexpr double kPlotBottom = 316;

// Okabe and Ito's, which colour-blind readers can tell apart, with grey for black.
constexpr std::array<std::string_view, 8> kColours = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                                      "#cc79a7", "#56b4e9", "#c9b800", "#888888"};

std::string_view ColourOf(std::size_t index) { return kColours.at(index % kColours.size()); }

// Maps from 0 to a round number onto a stretch of the picture.
class Axis {
 public:
  // Values that are not finite are not drawn, and need no room.
  Axis(const std::vector<double>& values, double from, double to) : from_(from), to_(to) {
    double most = 0;
    for (const double value : values) most = std::isfinite(value) ? std::max(most, value) : most;
    if (most < 1e-6) most = 1;
    const double decade = std::pow(10, std::floor(std::log10(most / 8)));
    for (const double times : {10, 5, 2, 1}) {
      if (most / (decade * times) <= 8) step_ = decade * times;
    }
    steps_ = static_cast<int>(std::ceil(most / step_));
  }

  double Place(double value) const { return from_ + (to_ - from_) * value / (step_ * steps_); }

  std::string Across(std::string_view title, double bottom = kPlotBottom) const {
    std::string svg;
    for (int i = 0; i <= steps_; ++i) {
      svg += fmt::format(
          R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4:g}</text>)",
          Place(i * step_), kPlotTop, bottom, bottom + 16, i * step_);
    }
    return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)",
                             (from_ + to_) / 2, bottom + 38, title);
  }

  std::string Upward(std::string_view title) const {
    std::string svg;
    for (int i = 0; i <= steps_; ++i) {
      svg += fmt::format(
          R"(<path class="grid" d="M{1} {0:.1f}H{2}"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
          Place(i * step_), kPlotLeft, kPlotRight, kPlotLeft - 8, i * step_);
    }
    return svg +
           fmt::format(
               R"svg(<text transform="translate(14 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
               (from_ + to_) / 2, title);
  }

 private:
  double from_;
  double to_;
  double step_ = 1;
  int steps_ = 1;
};

std::string Picture(std::string_view content, const Strings& legend, double bottom = kPlotBottom) {
  std::string html = fmt::format(
      R"(<svg role="img" viewBox="0 0 880 {}">{}</svg><ul class="legend">)", bottom + 48, content);
  for (std::size_t i = 0; i < legend.size(); ++i) {
    html += fmt::format(R"(<li><i style="background:{}"></i>{}</li>)", ColourOf(i),
                        EscapeHtml(legend[i]));
  }
  return html + "</ul>\n";
}

// Numbered, since there may be more settings than colours.
Strings SettingsLegend(const BenchResults& results) {
  Strings legend;
  legend.reserve(results.settings.size());
  for (const Setting& setting : results.settings) {
    legend.push_back(fmt::format("{}. {}", legend.size() + 1, results.Label(setting)));
  }
  return legend;
}

std::vector<double> MeanOfEach(const BenchResults& results,
                               const std::function<double(const Figures&)>& figure) {
  std::vector<double> means(results.settings.size());
  std::ranges::transform(results.settings, means.begin(),
                         [&](const Setting& setting) { return setting.Over(figure).mean; });
  return means;
}

}  // namespace

std::string DistributionPlot(const BenchResults& results) {
  std::vector<std::vector<double>> by_percent;
  std::vector<double> all;
  for (std::size_t percent = 0; percent <= 100; ++percent) {
    by_percent.push_back(MeanOfEach(
        results, [&](const Figures& figures) { return figures.percentiles.at(percent); }));
    all.insert(all.end(), by_percent.back().begin(), by_percent.back().end());
  }
  const Axis x(all, kPlotLeft, kPlotRight);
  const Axis y({100}, kPlotBottom, kPlotTop);
  const Strings legend = SettingsLegend(results);
  std::string svg = x.Across("simulated wait (seconds)") + y.Upward("jobs started (%)");
  for (std::size_t setting = 0; setting < legend.size(); ++setting) {
    std::string points;
    for (int percent = 0; percent <= 100; ++percent) {
      const double wait = by_percent[percent][setting];
      if (std::isfinite(wait))
        points += fmt::format("{:.1f},{:.1f} ", x.Place(wait), y.Place(percent));
    }
    svg += fmt::format(
        R"(<polyline points="{}" stroke="{}" stroke-dasharray="{}"><title>{}</title></polyline>)",
        points, ColourOf(setting), setting < kColours.size() ? "none" : "6 4",
        EscapeHtml(legend[setting]));
  }
  return Picture(svg, legend);
}

std::string StagesPlot(const BenchResults& results) {
  constexpr double kRowHeight = 40;
  const Axis x(MeanOfEach(results,
                          [](const Figures& figures) {
                            return std::accumulate(figures.stage_means.begin(),
                                                   figures.stage_means.end(), 0.0);
                          }),
               kPlotLeft, kPlotRight);
  const Strings labels = SettingsLegend(results);
  std::string bars;
  double top = kPlotTop;
  for (std::size_t setting = 0; setting < labels.size(); ++setting, top += kRowHeight) {
    bars += fmt::format(R"(<text x="{}" y="{}">{}</text>)", kPlotLeft + 4, top + 12,
                        EscapeHtml(labels[setting]));
    double reached = 0;
    for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
      const double seconds = results.settings[setting].StageMean(stage).mean;
      if (std::isnan(seconds)) continue;
      bars += fmt::format(
          R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="18" fill="{}"><title>{}: {:.2f}s</title></rect>)",
          x.Place(reached), top + 17, x.Place(seconds) - kPlotLeft, ColourOf(stage),
          kLatencyStages.at(stage), seconds);
      reached += seconds;
    }
  }
  return Picture(x.Across("mean simulated wait (seconds)", top) + bars,
                 Strings(kLatencyStages.begin(), kLatencyStages.end()), top);
}

std::string CostPlot(const BenchResults& results) {
  const Objective objective = results.objectives.empty() ? Objective{} : results.objectives.front();
  const std::vector<double> costs = MeanOfEach(results, results.cost);
  std::vector<Estimate> waits;
  std::vector<double> heights = {ToSeconds(objective.limit)};
  for (const Setting& setting : results.settings) {
    waits.push_back(setting.Over(objective.figure));
    heights.push_back(waits.back().mean + waits.back().margin.value_or(0));
  }
  const Axis x(costs, kPlotLeft, kPlotRight);
  const Axis y(heights, kPlotBottom, kPlotTop);
  std::string svg =
      x.Across(fmt::format("simulated {}", InfoOf(results.cost).heading)) +
      y.Upward(fmt::format("simulated {} wait (seconds)", InfoOf(objective.figure).key));
  if (!results.objectives.empty()) {
    svg += fmt::format(
        R"(<path class="limit" d="M{1} {0:.1f}H{2}"/><text x="{2}" y="{0:.1f}" dy="-5" text-anchor="end">SLO</text>)",
        y.Place(heights.front()), kPlotLeft, kPlotRight);
  }
  Strings legend = SettingsLegend(results);
  // Points that all but coincide share one label.
  constexpr double kNear = 8;
  std::map<std::pair<double, double>, Strings> numbers;
  for (std::size_t setting = 0; setting < legend.size(); ++setting) {
    const auto& [mean, margin] = waits[setting];
    if (!std::isfinite(mean)) {
      legend[setting] += " (off the scale)";
      continue;
    }
    const double left = x.Place(costs[setting]);
    const double top = y.Place(mean);
    svg += fmt::format(R"(<g><title>{5}</title><path d="M{0:.1f} {2:.1f}V{3:.1f}" stroke="{4}"/>)"
                       R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="5" fill="{4}"/></g>)",
                       left, top, y.Place(std::max(0.0, mean - margin.value_or(0))),
                       y.Place(mean + margin.value_or(0)), ColourOf(setting),
                       EscapeHtml(legend[setting]));
    numbers[{std::round(left / kNear), std::round(top / kNear)}].push_back(
        std::to_string(setting + 1));
  }
  for (const auto& [cell, names] : numbers) {
    svg += fmt::format(R"(<text x="{}" y="{}" dx="9" dy="-5">{}</text>)", cell.first * kNear,
                       cell.second * kNear, Join(names, ", "));
  }
  return Picture(svg, legend);
}

}  // namespace arcsim::reports
