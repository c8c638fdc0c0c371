#include "reports/bench/bench_results.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>
#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::reports {
namespace {

std::optional<Miss> FindMiss(const Setting& setting, const Objective& objective,
                             const std::string& scale_set) {
  double longest = 0;
  for (const BenchRun& run : setting.runs) {
    const Figures* figures = run.FiguresOf(scale_set);
    if (figures != nullptr) longest = std::fmax(longest, figures->*objective.figure);
  }
  if (longest <= ToSeconds(objective.limit)) return std::nullopt;
  return Miss{objective, scale_set, longest};
}

// A cost that is not known loses to any that is.
double RoundedCost(const Setting& setting, double Figures::* figure) {
  const double cost = InfoOf(figure).Rounded(setting.Over(figure).mean);
  return std::isnan(cost) ? std::numeric_limits<double>::infinity() : cost;
}

}  // namespace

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

const Figures* BenchRun::FiguresOf(const std::string& scale_set) const {
  if (scale_set.empty()) return &figures;
  const auto found = scale_sets.find(scale_set);
  return found != scale_sets.end() ? &found->second : nullptr;
}

Estimate Setting::Over(const std::function<double(const Figures&)>& figure,
                       const std::string& scale_set) const {
  std::vector<double> samples;
  for (const BenchRun& run : runs) {
    const Figures* figures = run.FiguresOf(scale_set);
    const double sample = figures != nullptr ? figure(*figures) : kNotKnown;
    if (scale_set.empty() || !std::isnan(sample)) samples.push_back(sample);
  }
  return samples.empty() ? Estimate{kNotKnown} : EstimateOf(samples);
}

Estimate Setting::StageMean(std::size_t stage, const std::string& scale_set) const {
  return Over([stage](const Figures& figures) { return figures.stage_means.at(stage); }, scale_set);
}

std::optional<RecordedWaits> Setting::Recorded(const std::string& scale_set) const {
  std::vector<RecordedWaits> all;
  for (const BenchRun& run : runs) {
    const Figures* figures = run.FiguresOf(scale_set);
    if (figures != nullptr && figures->recorded_waits) all.push_back(*figures->recorded_waits);
  }
  return MeanOf(all);
}

std::set<std::string> Setting::ScaleSets() const {
  std::set<std::string> names;
  for (const BenchRun& run : runs) {
    for (const auto& [name, figures] : run.scale_sets) names.insert(name);
  }
  return names;
}

const BenchRun* Setting::FirstFailedRun() const {
  const auto found = std::ranges::find_if(runs, [](const BenchRun& run) {
    return run.result.verdict != Verdict::kPassed || run.figures.never_started > 0;
  });
  return found != runs.end() ? &*found : nullptr;
}

Json Objective::ToJson() const {
  return {{"scaleSet", scale_set}, {"figure", InfoOf(figure).key}, {"seconds", ToSeconds(limit)}};
}

std::string BenchResults::Label(const Setting& setting) const {
  Strings parts;
  parts.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) parts.push_back(keys[i] + "=" + setting.values[i]);
  return parts.empty() ? name : Join(parts, " ");
}

Strings BenchResults::SeveralScaleSets() const {
  std::set<std::string> names;
  for (const Setting& setting : settings) names.merge(setting.ScaleSets());
  return names.size() > 1 ? Strings(names.begin(), names.end()) : Strings();
}

std::vector<Miss> BenchResults::Misses(const Setting& setting) const {
  std::set<std::string> names = setting.ScaleSets();
  names.insert("");
  std::vector<Miss> misses;
  for (const Objective& objective : objectives) {
    for (const std::string& scale_set : names) {
      if (!objective.Limits(scale_set)) continue;
      if (auto miss = FindMiss(setting, objective, scale_set)) misses.push_back(*std::move(miss));
    }
  }
  return misses;
}

std::vector<Miss> BenchResults::HiddenMisses(const Setting& setting) const {
  std::vector<Miss> misses;
  for (const Objective& pooled : objectives) {
    if (!pooled.scale_set.empty() || FindMiss(setting, pooled, "")) continue;
    for (const std::string& scale_set : setting.ScaleSets()) {
      const bool has_own = std::ranges::any_of(objectives, [&](const Objective& other) {
        return other.figure == pooled.figure && other.Limits(scale_set);
      });
      if (has_own) continue;
      if (auto miss = FindMiss(setting, pooled, scale_set)) misses.push_back(*std::move(miss));
    }
  }
  return misses;
}

bool BenchResults::MeetsObjectives(const Setting& setting) const {
  return setting.FirstFailedRun() == nullptr && Misses(setting).empty();
}

const Setting* BenchResults::CheapestBy(double Figures::* figure) const {
  const Setting* cheapest = nullptr;
  for (const Setting& setting : settings) {
    if (objectives.empty() || !MeetsObjectives(setting)) continue;
    if (cheapest == nullptr || RoundedCost(setting, figure) < RoundedCost(*cheapest, figure))
      cheapest = &setting;
  }
  return cheapest;
}

Estimate BenchResults::MainWait(const Setting& setting) const {
  const Objective objective = MainObjective();
  if (objective.scale_set != kEachScaleSet)
    return setting.Over(objective.figure, objective.scale_set);
  Estimate worst{kNotKnown};
  for (const std::string& scale_set : setting.ScaleSets()) {
    const Estimate wait = setting.Over(objective.figure, scale_set);
    if (std::isnan(worst.mean) || wait.mean > worst.mean) worst = wait;
  }
  return worst;
}

std::vector<bool> BenchResults::Unbeaten() const {
  using Point = std::pair<double, double>;
  std::vector<std::optional<Point>> points;
  for (const Setting& setting : settings) {
    const Point point(RoundedCost(setting, cost),
                      InfoOf(&Figures::p95).Rounded(MainWait(setting).mean));
    const bool competes =
        setting.FirstFailedRun() == nullptr && std::isfinite(point.first + point.second);
    points.push_back(competes ? std::optional(point) : std::nullopt);
  }
  std::vector<bool> unbeaten;
  for (const std::optional<Point>& own : points) {
    const auto beats = [&](const std::optional<Point>& other) {
      return other && other != own && other->first <= own->first && other->second <= own->second;
    };
    unbeaten.push_back(own && std::ranges::none_of(points, beats));
  }
  return unbeaten;
}

}  // namespace arcsim::reports
