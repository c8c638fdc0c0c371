#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

// The parts that bench's plots are made of, as SVG that reports/page/bench.css styles.
namespace arcsim::reports {

inline constexpr double kPlotLeft = 64;
inline constexpr double kPlotRight = 1030;
inline constexpr double kPlotTop = 20;
inline constexpr double kPlotBottom = 280;

// Maps from 0 to a round number onto a stretch of the picture. Values that are not finite are not
// drawn, and need no room.
class Axis {
 public:
  Axis(const std::vector<double>& values, double from, double to);
  // It is logarithmic if waits of minutes would otherwise hide those of seconds.
  static Axis ForWaits(const std::vector<double>& seconds, double from, double to);

  double Place(double value) const;
  // The grid, the numbers and the title, for an axis in that direction.
  std::string Horizontal(std::string_view title, double bottom = kPlotBottom) const;
  std::string Vertical(std::string_view title) const;

 private:
  std::string Title(std::string_view title) const;

  double from_;
  double to_;
  bool logarithmic_ = false;
  std::vector<double> ticks_;
};

// Each series has a number, and a colour, dashes and a marker that together tell forty apart.
// This puts its marks in a group that has that colour and those dashes.
std::string SeriesGroup(std::size_t series, std::string_view title, std::string_view marks);
std::string SeriesMarker(std::size_t series, double x, double y);
// A sample of its line and marker, and its number, for a legend or a table.
std::string SeriesKey(std::size_t series);
// The style rules by which pointing at a series, or at its key, fades the others.
std::string SeriesHighlightRules(std::size_t count);

// Writes series' numbers beside points. Points that all but coincide share one label.
class PointLabels {
 public:
  void Add(std::size_t series, double x, double y);
  std::string Svg() const;

 private:
  struct Label {
    double x = 0;
    double y = 0;
    Strings numbers;
  };

  std::vector<Label> labels_;
};

// `legend` is HTML.
std::string Picture(std::string_view content, std::string_view legend, double bottom = kPlotBottom);

}  // namespace arcsim::reports
