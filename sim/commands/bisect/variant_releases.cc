#include "sim/commands/bisect/variant_releases.h"

#include "core/base/check.h"
#include "core/base/files.h"

namespace arcsim::bisect {
namespace {

sim::Entry LoadOnRelease(const sim::Node& root, const sim::Scenario& variant,
                         const std::string& release, sim::LoadOptions options,
                         sim::FileCache& files) {
  options.releases = {release};
  try {
    std::vector<sim::Scenario> loaded = sim::LoadVariants(root, options, files);
    const auto same = std::ranges::find(loaded, variant.variant, &sim::Scenario::variant);
    ARCSIM_CHECK(same != loaded.end());
    return std::move(*same);
  } catch (const InputError& error) {
    return sim::InvalidResult(variant, error);
  }
}

}  // namespace

Plan LoadPlan(const Strings& paths, const sim::Selection& selection, sim::LoadOptions options) {
  options.replaces_every_arc = true;
  // A folder of charts may lack some releases, and that must not make a whole file invalid.
  sim::LoadOptions listing = options;
  listing.releases = {options.releases.back()};
  listing.charts.clear();

  Plan plan;
  sim::FileCache files;
  for (const sim::Entry& entry : sim::LoadSuite(paths, selection, listing, &plan.inputs)) {
    const auto* scenario = std::get_if<sim::Scenario>(&entry);
    if (scenario == nullptr || !scenario->CanFail()) {
      plan.invalid.push_back(scenario == nullptr ? std::get<reports::ScenarioResult>(entry)
                                                 : sim::CannotFailResult(*scenario));
      continue;
    }
    const sim::Node root = sim::ParseScenarioText(ReadFile(scenario->file), scenario->file);
    VariantReleases variant{*scenario};
    for (const std::string& release : options.releases) {
      variant.releases.push_back(
          {release, LoadOnRelease(root, *scenario, release, options, files)});
    }
    plan.variants.push_back(std::move(variant));
  }
  std::ranges::move(files.inputs(), std::back_inserter(plan.inputs));
  return plan;
}

}  // namespace arcsim::bisect
