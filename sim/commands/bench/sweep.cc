#include "sim/commands/bench/sweep.h"

#include <set>

#include <fmt/format.h>

#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "sim/commands/common/load_flags.h"
#include "sim/history/redact.h"
#include "sim/scenario/setting_override.h"
#include "sim/scenario/suite.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kReleaseKey = "arc";

// A value that is redacted gets its place in the list, so that the rows can still be told apart.
std::string ShowValue(const Sweep& sweep, const Json& value) {
  const Json shown = RedactHelmValue(sweep.key, value);
  const std::string text = shown.is_string() ? AsText(shown) : Dump(shown);
  const auto place = std::ranges::find(sweep.values, value) - sweep.values.begin() + 1;
  return shown == value ? text : fmt::format("{} #{}", text, place);
}

// Releases are not parsed as YAML, which would read 0.14 as a number.
std::vector<Json> ReadReleases(std::string_view list) {
  std::vector<Json> values;
  for (const std::string& written : list == "all" ? releases::Versions() : Split(list, ',')) {
    values.emplace_back(releases::ResolveLatest(Trim(written)));
  }
  return values;
}

// Gives the overrides for every combination of the swept values.
std::vector<std::vector<ValueOverride>> Combine(const std::vector<Sweep>& sweeps) {
  std::vector<std::vector<ValueOverride>> combinations(1);
  for (const Sweep& sweep : sweeps) {
    if (sweep.key == kReleaseKey) continue;
    std::vector<std::vector<ValueOverride>> longer;
    for (const std::vector<ValueOverride>& shorter : combinations) {
      for (const Json& value : sweep.values) {
        longer.emplace_back(shorter).push_back(ValueOverride::Parse(sweep.key, value, {"--sweep"}));
      }
    }
    combinations = std::move(longer);
  }
  return combinations;
}

void CheckSweeps(const std::vector<Sweep>& sweeps) {
  std::set<std::string> keys;
  std::size_t settings = 1;
  for (const Sweep& sweep : sweeps) {
    if (!keys.insert(sweep.key).second)
      throw InputError(fmt::format("{} is given twice; list its values in one --sweep", sweep.key));
    settings *= sweep.values.size();
    if (settings > kMostSettings)
      throw InputError(fmt::format("--sweep makes more than {} settings", kMostSettings));
  }
}

std::vector<Scenario> LoadWorkloads(const std::string& file, const std::string& variant,
                                    const LoadOptions& options, Strings& inputs) {
  std::vector<Scenario> scenarios;
  for (Entry& entry : LoadSuite({file}, {.variant = variant}, options, &inputs)) {
    scenarios.push_back(cli::RequireScenario(std::move(entry)));
    if (scenarios.back().jobs == 0) {
      throw InputError({file},
                       "there is nothing to measure without a `jobs` step in every variant");
    }
  }
  return scenarios;
}

// Tells overrides of the scenario's settings from those of its installs' values.
class OverrideSorter {
 public:
  OverrideSorter(const std::string& file, LoadOptions options)
      : file_(file), options_(std::move(options)) {
    options_.overrides.clear();
  }

  // An install may be named `github`, and its values must still be within reach.
  bool IsOfSettings(const ValueOverride& value) {
    if (!IsOverridableSection(value.install)) return false;
    if (!installs_) {
      installs_.emplace();
      for (const Entry& entry : LoadSuite({file_}, {}, options_)) {
        if (const auto* scenario = std::get_if<Scenario>(&entry))
          installs_->insert(scenario->installs.begin(), scenario->installs.end());
      }
    }
    return !installs_->contains(value.install);
  }

  void Add(const ValueOverride& value, LoadOptions& options) {
    (IsOfSettings(value) ? options.setting_overrides : options.overrides).push_back(value);
  }

 private:
  std::string file_;
  LoadOptions options_;
  std::optional<std::set<std::string>> installs_;
};

}  // namespace

Sweep Sweep::Parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  Sweep sweep{std::string(text.substr(0, equals))};
  if (equals != std::string_view::npos) {
    const std::string_view list = text.substr(equals + 1);
    sweep.values = sweep.key == kReleaseKey
                       ? ReadReleases(list)
                       : AsItems(ParseYamlValue(fmt::format("[{}]", list), "--sweep"));
  }
  if (sweep.values.empty()) {
    throw InputError("--sweep needs KEY=VALUE,VALUE, as in linux.minRunners=0,5,20, not " +
                     Quote(text));
  }
  for (const Json& value : sweep.values) {
    if (std::ranges::count(sweep.values, value) > 1) {
      throw InputError(
          fmt::format("--sweep gives {} the value {} twice", sweep.key, ShowValue(sweep, value)));
    }
  }
  return sweep;
}

SweepPlan PlanSweep(const std::string& file, const std::string& variant,
                    const std::vector<Sweep>& sweeps, LoadOptions options) {
  if (std::error_code unknown; std::filesystem::is_directory(file, unknown)) {
    throw InputError({file}, "is a folder, and `bench` takes one scenario's file");
  }
  CheckSweeps(sweeps);
  SweepPlan plan;
  for (const Sweep& sweep : sweeps) {
    if (sweep.key == kReleaseKey) {
      options.releases = ToStrings(sweep.values);
      for (const std::string& version : options.releases) {
        if (!options.any_version && !releases::IsModelled(version))
          throw releases::UnknownRelease({}, version);
      }
    } else {
      plan.keys.push_back(sweep.key);
    }
  }

  OverrideSorter sorter(file, options);
  for (const ValueOverride& value : std::exchange(options.overrides, {}))
    sorter.Add(value, options);

  // Loading gives all variants and releases of one combination, but the rows are to be sorted by
  // variant and release first.
  std::vector<std::vector<SweepPlan::Point>> by_variant;
  for (const std::vector<ValueOverride>& combination : Combine(sweeps)) {
    LoadOptions swept = options;
    Strings values;
    for (const ValueOverride& value : combination) {
      sorter.Add(value, swept);
      if (sorter.IsOfSettings(value)) plan.setting_keys.insert(plan.keys[values.size()]);
      const auto sweep = std::ranges::find(sweeps, plan.keys[values.size()], &Sweep::key);
      values.push_back(ShowValue(*sweep, value.value));
    }
    // Every combination reads the same files.
    plan.inputs.clear();
    std::vector<Scenario> scenarios = LoadWorkloads(file, variant, swept, plan.inputs);
    by_variant.resize(scenarios.size());
    for (std::size_t i = 0; i < scenarios.size(); ++i)
      by_variant[i].push_back({values, std::move(scenarios[i])});
  }
  for (auto& points : by_variant) std::ranges::move(points, std::back_inserter(plan.points));

  const auto prepend = [&](std::string_view key, const auto& value_of) {
    plan.keys.emplace(plan.keys.begin(), key);
    for (auto& [values, scenario] : plan.points) values.insert(values.begin(), value_of(scenario));
  };
  if (!options.releases.empty())
    prepend(kReleaseKey, [](const Scenario& scenario) { return scenario.settings.arc; });
  if (!plan.points.front().scenario.variant.empty())
    prepend("variant", [](const Scenario& scenario) { return scenario.variant; });
  return plan;
}

}  // namespace arcsim::sim
