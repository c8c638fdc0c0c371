#pragma once

#include <span>

#include "controller/releases/release.h"

namespace arcsim::releases {

// How releases differ in the listener. The table says what each field means.
struct ListenerTraits {
  bool reads_snake_case_config = false;
  bool reads_app_config = false;
  bool reports_job_id = false;
  bool scaleset_listener = false;
  bool scales_from_last_statistics = false;
  bool ignores_available_jobs = false;
  bool patches_after_every_poll = false;
  bool empty_poll_means_no_jobs = false;
  bool configurable_patch_rate = false;
  bool acknowledges_last = false;

  bool configurable_listener_metrics = false;
  bool requires_listener_metrics = false;
  bool busy_gauge_counts_registered = false;
  bool blank_workflow_ref_label = false;
  bool workflow_name_labels = false;
  bool skips_unstarted_job_metrics = false;
  bool guards_job_durations = false;
};

std::span<const Trait<ListenerTraits>> ListenerTraitTable();

inline ListenerTraits ListenerTraitsOf(const Release& release) {
  return Resolve(ListenerTraitTable(), release);
}

}  // namespace arcsim::releases
