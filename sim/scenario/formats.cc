#include "sim/scenario/formats.h"

namespace arcsim::sim {

// The fakes' own defaults are format 1's, since programs that link them depend on those.
void ApplyFormat(std::int64_t format, WorldOptions& world) {
  world.notes_leniency = format < 2;
  if (format < 2) return;
  world.finds_ignored_values = true;
  world.knows_images = true;
  world.runs_job_containers = true;
  world.cluster.binds_claims = true;
  world.cluster.has_default_storage_class = true;
  // docs/github.md gives the source of each.
  world.github.queue_timeout = 24h;
  world.github.job_timeout = 5 * 24h;
  world.github.pickup_timeout = 60s;
  world.github.offline_runner_timeout = 24h;
  world.github.registration_limit = 1'500;
  world.github.runner_group_limit = 10'000;
  world.github.runner_name_limit = 64;
}

CheckRules CheckRulesOf(std::int64_t format) {
  return {.refuses_vacuous = format >= 2, .labels_ignore_case = format >= 2};
}

const github::Parameters& PublishedLimits() {
  static const github::Parameters limits = [] {
    WorldOptions world;
    ApplyFormat(kLatestFormat, world);
    return world.github;
  }();
  return limits;
}

}  // namespace arcsim::sim
