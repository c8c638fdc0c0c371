#include "controller/releases/listener_traits.h"

namespace arcsim::releases {

std::span<const Trait<ListenerTraits>> ListenerTraitTable() {
  static constexpr Trait<ListenerTraits> kTable[] = {
      {&ListenerTraits::reads_snake_case_config,
       {"readsSnakeCaseConfig", Since("0.11.0", 3937),
        "The config file that the listener reads has snake_case keys, not camelCase ones."}},
      {&ListenerTraits::reads_app_config,
       {"readsAppConfig", Since("0.12.0", 4090),
        "The listener takes its credentials from the github_* keys of its config file, or from a "
        "vault."}},
      {&ListenerTraits::reports_job_id,
       {"reportsJobId", Since("0.13.0", 4239),
        "The listener writes a started job's jobId into its EphemeralRunner's status."}},
      {&ListenerTraits::scaleset_listener,
       {"scalesetListener", Since("0.14.0", 4383),
        "The listener is that of actions/scaleset: it acknowledges a message before acquiring its "
        "jobs, logs less, and waits without limit for its session to close."}},
      {&ListenerTraits::scales_from_last_statistics,
       {"scalesFromLastStatistics", Since("0.14.0", 4383),
        "The listener's target always follows the last assigned count, where it used to keep its "
        "last target until a job was assigned or completed."}},
      {&ListenerTraits::ignores_available_jobs,
       {"ignoresAvailableJobs", Between({"0.14.0", 4383}, {"0.14.1", 4447}),
        "The listener never acquires jobs, so they starve on a server that needs it."}},
      {&ListenerTraits::patches_after_every_poll,
       {"patchesAfterEveryPoll", Since("0.9.1", 3426),
        "The listener patches the runner set after every poll, not only when its target changes or "
        "a job completes."}},
      {&ListenerTraits::empty_poll_means_no_jobs,
       {"emptyPollMeansNoJobs", Between({"0.9.1", 3426}, {"0.9.2", 3453}),
        "A poll that times out scales the runner set down to minRunners, even while jobs wait for "
        "runners."}},
      {&ListenerTraits::configurable_patch_rate,
       {"configurablePatchRate", Since("0.15.0", 4558),
        "The listener sends up to 50 patches a second, or what listenerConfig says, instead of "
        "5."}},
      {&ListenerTraits::acknowledges_last,
       {"acknowledgesLast", Since("0.15.1", 4726),
        "The listener acknowledges a message only after it has acquired its jobs and scaled."}},
      {&ListenerTraits::configurable_listener_metrics,
       {"configurableListenerMetrics", Since("0.11.0", 3975),
        "listenerMetrics chooses the listener's metrics and labels, and runner_id and runner_name "
        "are gone."}},
      {&ListenerTraits::requires_listener_metrics,
       {"requiresListenerMetrics", Between({"0.11.0", 3975}, {"0.12.0", 4101}),
        "With metrics on and no listenerMetrics, the listener panics as it starts."}},
      {&ListenerTraits::busy_gauge_counts_registered,
       {"busyGaugeCountsRegistered", Between({"0.11.0", 3975}, {"0.12.0", 4016}),
        "gha_busy_runners reports the number of registered runners."}},
      {&ListenerTraits::blank_workflow_ref_label,
       {"blankWorkflowRefLabel", Between({"0.11.0", 3671}, {"0.12.0", 4054}),
        "Job metrics that are given the job_workflow_ref label leave it empty."}},
      {&ListenerTraits::workflow_name_labels,
       {"workflowNameLabels", Since("0.13.0", 4240),
        "Job metrics can be labelled job_workflow_name and job_workflow_target."}},
      {&ListenerTraits::skips_unstarted_job_metrics,
       {"skipsUnstartedJobMetrics", Since("0.14.2", 4472),
        "A job that ends without ever having a runner is left out of the metrics, instead of "
        "counting as two thousand years long."}},
      {&ListenerTraits::guards_job_durations,
       {"guardsJobDurations", Since("0.15.0", 4621),
        "A job's duration is left out of its histogram if a time is missing or out of order."}},
  };
  return kTable;
}

}  // namespace arcsim::releases
