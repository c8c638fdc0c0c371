#pragma once

#include <span>

#include "controller/releases/release.h"

namespace arcsim::releases {

// How releases differ in the charts and CRDs. The table says what each field means.
struct ChartTraits {
  // Both charts.
  bool namespace_override = false;

  // The controller chart.
  bool topology_spread = false;
  bool excluded_label_prefixes = false;
  bool client_rate_limits = false;
  bool update_strategy = false;
  bool runner_concurrency = false;
  bool concurrency_under_flags = false;
  bool concurrency_per_reconciler = false;
  bool leader_election_events = false;
  bool sanitizes_version_label = false;
  bool flag_per_pull_secret = false;
  bool pprof = false;
  bool rate_limiter_flag = false;
  bool health_probes = false;
  bool metrics_address_with_host = false;
  bool controller_grace_period = false;
  bool terminated_pod_grace_period = false;
  bool patches_listener_pods = false;

  // The scale-set chart.
  bool object_metadata = false;
  bool filters_reserved_metadata = false;
  bool metadata_as_strings = false;
  bool validates_metadata = false;
  bool underscores_in_names = false;
  bool quiet_externals_copy = false;
  bool dind_sidecar = false;
  bool stray_dind_sidecar = false;
  bool misplaced_dind_probe_timings = false;
  bool novolume_mode = false;
  bool novolume_stray_account = false;
  bool novolume_empty_lists = false;
  bool additional_role_rules = false;

  // The scale-set chart, and the fields of the CRDs that its values fill.
  bool listener_metrics = false;
  bool key_vault = false;
  bool scale_set_labels = false;
  bool internal_metadata = false;
  bool listener_config = false;

  // The CRDs alone.
  bool crd_requires_runner_config = false;
  bool crd_requires_patch_id = false;
  bool crd_failure_times = false;
  bool crd_job_id = false;
  bool crd_jit_config_in_status = false;
  bool crd_phases = false;
  bool crd_phase_columns = false;
  bool crd_listener_phase = false;
  bool crd_runner_counts = false;
  bool crd_revisions = false;
  bool crd_pods_1_32 = false;
  bool crd_pods_1_34 = false;
  bool crd_pods_1_35 = false;
  bool crd_pods_1_37 = false;
  bool crd_limits_eviction_responders = false;

  auto operator<=>(const ChartTraits&) const = default;
};

std::span<const Trait<ChartTraits>> ChartTraitTable();

inline ChartTraits ChartTraitsOf(const Release& release) {
  return Resolve(ChartTraitTable(), release);
}

}  // namespace arcsim::releases
