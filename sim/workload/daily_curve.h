#pragma once

#include <vector>

#include "core/runtime/random.h"

namespace arcsim::sim {

// A rate of arrivals that runs straight from each point to the next, and repeats every day.
class DailyCurve {
 public:
  struct Point {
    Duration time_of_day;
    double per_second = 0;
  };

  // The points are in order, within a day, and some rate is above 0.
  explicit DailyCurve(std::vector<Point> points);

  // How many arrivals there are, on average, from the first midnight to `time`.
  double ArrivalsUntil(Duration time) const;
  // The time from `now` to the next arrival of a Poisson process that has this rate.
  Duration NextGap(Duration now, Random& random) const;

 private:
  Duration TimeOfArrival(double arrivals) const;

  // From one midnight to the next, both included.
  std::vector<Point> points_;
  // The arrivals from midnight to each of them.
  std::vector<double> totals_;
};

}  // namespace arcsim::sim
