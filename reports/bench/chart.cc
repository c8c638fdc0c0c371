#include "reports/bench/chart.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

// Okabe and Ito's, which colour-blind readers can tell apart, with grey for black.
constexpr std::array<std::string_view, 8> kColours = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                                      "#cc79a7", "#56b4e9", "#c9b800", "#888888"};

struct LineShape {
  std::string_view dashes;
  // A path from the marker's centre.
  std::string_view marker;
};

// Each is used with every colour.
constexpr std::array<LineShape, 5> kLineShapes = {{
    {"none", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"},
    {"8 4", "m-4.5-4.5h9v9h-9z"},
    {"2 3", "m0-6l6 11h-12z"},
    {"10 3 2 3", "m0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z"},
    {"4 8", "m0 6l6-11h-12z"},
}};

const LineShape& ShapeOf(std::size_t series) {
  return kLineShapes.at(series / kColours.size() % kLineShapes.size());
}

double LargestFinite(const std::vector<double>& values) {
  double most = 0;
  for (const double value : values) most = std::isfinite(value) ? std::max(most, value) : most;
  return most < 1e-6 ? 1 : most;
}

}  // namespace

Axis::Axis(const std::vector<double>& values, double from, double to) : from_(from), to_(to) {
  const double most = LargestFinite(values);
  const double decade = std::pow(10, std::floor(std::log10(most / 8)));
  double step = 1;
  for (const double times : {10, 5, 2, 1}) {
    if (most / (decade * times) <= 8) step = decade * times;
  }
  for (int i = 0; i <= std::ceil(most / step); ++i) ticks_.push_back(i * step);
}

Axis Axis::ForWaits(const std::vector<double>& seconds, double from, double to) {
  Axis axis(seconds, from, to);
  const double most = LargestFinite(seconds);
  if (most <= 300) return axis;
  axis.logarithmic_ = true;
  axis.ticks_ = {0};
  for (int i = 1; axis.ticks_.back() < most; ++i) {
    const int decade = i / 2;
    axis.ticks_.push_back(std::pow(10, decade) * (i % 2 == 1 ? 3 : 1));
  }
  return axis;
}

double Axis::Place(double value) const {
  return from_ + (to_ - from_) * (logarithmic_ ? std::log1p(value) / std::log1p(ticks_.back())
                                               : value / ticks_.back());
}

std::string Axis::Title(std::string_view title) const {
  return EscapeHtml(title) + (logarithmic_ ? ", log scale" : "");
}

std::string Axis::Horizontal(std::string_view title, double bottom) const {
  std::string svg;
  for (const double tick : ticks_) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4:g}</text>)",
        Place(tick), kPlotTop, bottom, bottom + 16, tick);
  }
  return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)",
                           (from_ + to_) / 2, bottom + 36, Title(title));
}

std::string Axis::Vertical(std::string_view title) const {
  std::string svg;
  for (const double tick : ticks_) {
    svg += fmt::format(
        R"(<path class="grid" d="M{1} {0:.1f}H{2}"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
        Place(tick), kPlotLeft, kPlotRight, kPlotLeft - 12, tick);
  }
  return svg +
         fmt::format(
             R"svg(<text transform="translate(12 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
             (from_ + to_) / 2, Title(title));
}

std::string SeriesGroup(std::size_t series, std::string_view title, std::string_view marks) {
  return fmt::format(
      R"(<g class="series s{}" color="{}" stroke-dasharray="{}"><title>{}</title>{}</g>)", series,
      kColours.at(series % kColours.size()), ShapeOf(series).dashes, EscapeHtml(title), marks);
}

std::string SeriesMarker(std::size_t series, double x, double y) {
  return fmt::format(R"(<path class="marker" d="M{:.1f} {:.1f}{}"/>)", x, y,
                     ShapeOf(series).marker);
}

std::string SeriesKey(std::size_t series) {
  return fmt::format(
      R"(<svg class="key" viewBox="0 0 44 14">{}</svg>{})",
      SeriesGroup(series, "", R"(<path class="line" d="M0 7H44"/>)" + SeriesMarker(series, 22, 7)),
      series + 1);
}

std::string SeriesHighlightRules(std::size_t count) {
  std::string rules;
  for (std::size_t series = 0; series < count; ++series)
    rules += fmt::format(".card:has(.s{0}:hover) .series:not(.s{0}) {{ opacity: .1; }}\n", series);
  return rules;
}

void PointLabels::Add(std::size_t series, double x, double y) {
  auto near = std::ranges::find_if(labels_, [&](const Label& label) {
    return std::abs(label.x - x) < 24 && std::abs(label.y - y) < 12;
  });
  if (near == labels_.end()) near = labels_.insert(near, {x, y});
  near->numbers.push_back(std::to_string(series + 1));
}

std::string PointLabels::Svg() const {
  constexpr std::size_t kMostShown = 4;
  std::string svg;
  for (auto [x, y, numbers] : labels_) {
    if (numbers.size() > kMostShown) {
      numbers.resize(kMostShown);
      numbers.back() = "…";
    }
    svg += fmt::format(R"(<text class="numbers" x="{:.1f}" y="{:.1f}">{}</text>)", x + 10, y - 7,
                       Join(numbers, ", "));
  }
  return svg;
}

std::string Picture(std::string_view content, std::string_view legend, double bottom) {
  return fmt::format(
      R"(<svg class="plot" role="img" viewBox="0 0 1120 {}">{}</svg><div class="legend">{}</div>{})",
      bottom + 46, content, legend, '\n');
}

}  // namespace arcsim::reports
