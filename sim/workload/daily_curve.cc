#include "sim/workload/daily_curve.h"

#include <algorithm>
#include <cmath>

namespace arcsim::sim {
namespace {

constexpr Duration kDay = 24h;

// How much the rate grows in a second.
double SlopeBetween(const DailyCurve::Point& from, const DailyCurve::Point& to) {
  return (to.per_second - from.per_second) / ToSeconds(to.time_of_day - from.time_of_day);
}

double ArrivalsAfter(const DailyCurve::Point& from, const DailyCurve::Point& to, Duration span) {
  const double seconds = ToSeconds(span);
  return seconds * (from.per_second + SlopeBetween(from, to) * seconds / 2);
}

}  // namespace

DailyCurve::DailyCurve(std::vector<Point> points) : points_(std::move(points)), totals_{0} {
  if (points_.front().time_of_day > Duration{}) {
    const Point yesterday{points_.back().time_of_day - kDay, points_.back().per_second};
    const double rise =
        SlopeBetween(yesterday, points_.front()) * ToSeconds(-yesterday.time_of_day);
    points_.insert(points_.begin(), {Duration{}, yesterday.per_second + rise});
  }
  points_.push_back({kDay, points_.front().per_second});
  for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
    const Duration span = points_[i + 1].time_of_day - points_[i].time_of_day;
    totals_.push_back(totals_.back() + ArrivalsAfter(points_[i], points_[i + 1], span));
  }
}

double DailyCurve::ArrivalsUntil(Duration time) const {
  const std::int64_t days = time / kDay;
  const Duration time_of_day = time % kDay;
  const std::size_t i =
      std::ranges::upper_bound(points_, time_of_day, {}, &Point::time_of_day) - points_.begin() - 1;
  return static_cast<double>(days) * totals_.back() + totals_[i] +
         ArrivalsAfter(points_[i], points_[i + 1], time_of_day - points_[i].time_of_day);
}

// The inverse of ArrivalsUntil.
Duration DailyCurve::TimeOfArrival(double arrivals) const {
  const double today = std::fmod(arrivals, totals_.back());
  const double days = std::round((arrivals - today) / totals_.back());
  const std::size_t i = std::ranges::upper_bound(totals_, today) - totals_.begin() - 1;
  const double left = today - totals_[i];
  const double rate = points_[i].per_second;
  const double rate_then =
      std::sqrt(std::max(0.0, rate * rate + 2 * SlopeBetween(points_[i], points_[i + 1]) * left));
  const double seconds = left > 0 ? 2 * left / (rate + rate_then) : 0;
  return FromSeconds(days * ToSeconds(kDay) + seconds) + points_[i].time_of_day;
}

// Measured in expected arrivals rather than in time, the process has a steady rate of 1.
Duration DailyCurve::NextGap(Duration now, Random& random) const {
  const double step = -std::log1p(-random.Fraction());
  return std::max(Duration{}, TimeOfArrival(ArrivalsUntil(now) + step) - now);
}

}  // namespace arcsim::sim
