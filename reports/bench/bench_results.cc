#include "reports/bench/bench_results.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>
#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::reports {

std::string FigureInfo::Show(double value) const {
  if (std::isnan(value)) return "-";
  if (std::isinf(value)) return "never";
  // The mean of a count over seeds must not pass for 0, or for exact.
  const bool fractional_count = decimals == 0 && value != std::round(value);
  return fmt::format("{:.{}f}{}", value, fractional_count ? (value < 1 ? 3 : 1) : decimals, unit);
}

double FigureInfo::Rounded(double value) const {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

std::vector<FigureInfo> AllFigures() {
  std::vector<FigureInfo> all(kWaitFigures.begin(), kWaitFigures.end());
  all.insert(all.end(), kCostFigures.begin(), kCostFigures.end());
  return all;
}

const FigureInfo& InfoOf(double Figures::* member) {
  const auto* wait = std::ranges::find(kWaitFigures, member, &FigureInfo::member);
  return wait != kWaitFigures.end() ? *wait
                                    : *std::ranges::find(kCostFigures, member, &FigureInfo::member);
}

Estimate EstimateOf(const std::vector<double>& samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (samples.size() < 2 || !std::isfinite(mean)) return {mean};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double t = quantile(boost::math::students_t(count - 1), 0.975);
  return {mean, t * std::sqrt(squares / (count - 1) / count)};
}

std::string Show(const Estimate& estimate, const FigureInfo& info) {
  std::string mean = info.Show(estimate.mean);
  if (info.Rounded(estimate.margin.value_or(0)) == 0) return mean;
  return fmt::format("{} ±{:.{}f}", mean, *estimate.margin, info.decimals);
}

Estimate Setting::Over(const std::function<double(const Figures&)>& figure) const {
  std::vector<double> samples(runs.size());
  std::ranges::transform(runs, samples.begin(), figure, &BenchRun::figures);
  return EstimateOf(samples);
}

Estimate Setting::StageMean(std::size_t stage) const {
  return Over([stage](const Figures& figures) { return figures.stage_means.at(stage); });
}

const BenchRun* Setting::FirstTroubledRun() const {
  const auto found = std::ranges::find_if(runs, [](const BenchRun& run) {
    return run.result.verdict != Verdict::kPassed || run.figures.never_started > 0;
  });
  return found != runs.end() ? &*found : nullptr;
}

std::string BenchResults::Label(const Setting& setting) const {
  Strings parts;
  parts.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) parts.push_back(keys[i] + "=" + setting.values[i]);
  return parts.empty() ? name : Join(parts, " ");
}

bool BenchResults::MeetsObjectives(const Setting& setting) const {
  return setting.FirstTroubledRun() == nullptr &&
         std::ranges::all_of(setting.runs, [&](const BenchRun& run) {
           return std::ranges::all_of(objectives, [&](const Objective& objective) {
             return run.figures.*objective.figure <= ToSeconds(objective.limit);
           });
         });
}

const Setting* BenchResults::Cheapest() const {
  const auto cost_of = [&](const Setting& setting) {
    return InfoOf(cost).Rounded(setting.Over(cost).mean);
  };
  const Setting* cheapest = nullptr;
  for (const Setting& setting : settings) {
    if (objectives.empty() || !MeetsObjectives(setting)) continue;
    if (cheapest == nullptr || cost_of(setting) < cost_of(*cheapest)) cheapest = &setting;
  }
  return cheapest;
}

}  // namespace arcsim::reports
