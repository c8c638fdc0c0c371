#pragma once

#include <span>

#include "controller/releases/release.h"

namespace arcsim::releases {

// How releases differ in the controller's process and reconcilers. The table says what each field
// means.
struct ReconcilerTraits {
  // The process.
  bool recovers_panics = false;
  bool lease_request_timeout = false;
  bool priority_queue = false;
  bool streaming_list = false;
  bool named_log_levels_only = false;
  bool rate_limiter_flag = false;
  bool health_probe_flags = false;
  bool sets_up_indexers_first = false;
  bool client_rate_flags = false;
  bool runner_workers_flag = false;
  bool workers_per_reconciler = false;
  bool update_strategy_flag = false;
  bool filters_triggers = false;
  bool caps_retry_backoff = false;
  bool gauges_follow_runner_phase = false;
  bool empty_metrics_address_is_off = false;

  // Credentials.
  bool secret_resolver = false;
  bool checks_secret_every_pass = false;
  bool mirrors_secret = false;

  // AutoscalingRunnerSets.
  bool allows_patch_skew = false;
  bool trims_url_labels = false;
  bool listener_name_hashes_url = false;
  bool scale_set_phases = false;
  bool timed_scale_set_teardown = false;
  bool registers_extra_labels = false;
  bool switches_between_duplicate_sets = false;
  bool applies_resource_meta = false;
  bool tolerates_labels_only_meta = false;
  bool propagates_labels = false;
  bool excluded_labels_flag = false;
  bool removes_cleanup_finalizers_in_one_pass = false;
  bool updates_in_place = false;
  bool writes_scale_set_name = false;
  bool registers_missing_scale_set_again = false;
  bool ignores_missing_scale_set_on_delete = false;

  // AutoscalingListeners.
  bool validates_listener_config = false;
  bool deletes_config_with_listener = false;
  bool repairs_listener_config = false;
  bool listener_teardown_in_one_pass = false;
  bool replaces_evicted_listener = false;
  bool linux_listener = false;
  bool watches_listener_container = false;

  // EphemeralRunnerSets.
  bool busy_by_job_id = false;
  bool creates_runners_with_finalizers = false;
  bool always_labels_runner_component = false;
  bool scales_down_only_when_idle = false;

  // EphemeralRunners.
  bool runner_teardown_in_one_pass = false;
  bool lists_linked_secrets = false;
  bool cleans_up_by_name = false;
  bool unregisters_succeeded_runners = false;
  bool ready_follows_pod = false;
  bool failed_pod_backoff = false;
  bool failed_pod_backoff_timer = false;
  bool asks_github_after_exit = false;
  bool jit_config_in_status = false;
  bool waits_for_existing_pod = false;
  bool deletes_finished_runner = false;
  bool deletes_runner_that_failed_job = false;
  bool retries_on_quota = false;
  bool handles_every_failed_pod = false;
  bool outdated_runners = false;
  bool replaces_pod_on_init_failure = false;
  bool adds_runner_finalizer_first = false;
  bool creates_runner_pod_in_one_pass = false;
  bool records_runner_id_with_pod = false;
  bool runner_phase_follows_job = false;
  bool unregisters_in_background = false;
  bool unregisters_runner_without_job = false;
  bool deletes_stopped_pods_at_once = false;
};

std::span<const Trait<ReconcilerTraits>> ReconcilerTraitTable();

inline ReconcilerTraits ReconcilerTraitsOf(const Release& release) {
  return Resolve(ReconcilerTraitTable(), release);
}

}  // namespace arcsim::releases
