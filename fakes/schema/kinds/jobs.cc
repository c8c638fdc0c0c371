#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/kinds/pod_holders.h"
#include "fakes/schema/pod/defaults.h"
#include "fakes/schema/pod/spec.h"
#include "fakes/schema/pod/warnings.h"

namespace arcsim::schema {
namespace {

bool IsIndexed(Field spec) { return spec["completionMode"].text() == "Indexed"; }

void DefaultJob(Json& job) {
  Json& spec = EnsureObject(job, "spec");
  DefaultPodTemplate(spec);
  if (!Has(spec, "parallelism")) SetDefault(&spec, "completions", 1);
  SetDefault(&spec, "parallelism", 1);
  SetDefault(&spec, "backoffLimit", Has(spec, "backoffLimitPerIndex") ? INT32_MAX : 6);
  SetDefault(&spec, "completionMode", "NonIndexed");
  SetDefault(&spec, "suspend", false);
  SetDefault(&spec, "manualSelector", false);
  SetDefault(&spec, "podReplacementPolicy",
             Has(spec, "podFailurePolicy") ? "Failed" : "TerminatingOrFailed");
  // A job without labels takes its template's, once the generated ones are among them.
  const Json& labels = At(spec, "template", "metadata", "labels");
  if (!labels.is_null() && Has(spec, "selector")) {
    SetDefault(&EnsureObject(job, "metadata"), "labels", labels);
  }
}

void CheckCompletionMode(Field spec) {
  spec["completionMode"].CheckOneOfIfPresent({"NonIndexed", "Indexed"});
  if (!IsIndexed(spec)) {
    for (const std::string_view key :
         {"backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"}) {
      if (spec[key].present()) spec[key].Invalid("requires indexed completion mode");
    }
  } else if (spec["completions"].Require("when completion mode is Indexed") &&
             spec["maxFailedIndexes"].integer() >
                 std::max<std::int64_t>(spec["completions"].integer(), 0)) {
    spec["maxFailedIndexes"].Invalid("must be less than or equal to completions");
  }
}

void CheckJobSpec(Field spec) {
  for (const std::string_view key :
       {"parallelism", "completions", "activeDeadlineSeconds", "backoffLimit",
        "ttlSecondsAfterFinished", "backoffLimitPerIndex", "maxFailedIndexes"}) {
    spec[key].CheckNotNegative();
  }
  if (spec["maxFailedIndexes"].present()) {
    spec["backoffLimitPerIndex"].Require("when maxFailedIndexes is specified");
  }
  CheckCompletionMode(spec);
  const bool has_failure_policy = spec["podFailurePolicy"].present();
  if (has_failure_policy) {
    spec["podReplacementPolicy"].CheckOneOfIfPresent({"Failed"});
  } else {
    spec["podReplacementPolicy"].CheckOneOfIfPresent({"Failed", "TerminatingOrFailed"});
  }
  CheckPodTemplate(spec["template"]);
  const Field restart = spec["template"]["spec"]["restartPolicy"];
  if (restart.text() == "Always") {
    restart.Required(R"(valid values: "OnFailure", "Never")");
  } else if (has_failure_policy && restart.text() == "OnFailure") {
    restart.Invalid(R"(only "Never" is supported when podFailurePolicy is specified)");
  } else {
    restart.CheckOneOf({"OnFailure", "Never"});
  }
}

void CheckSelectorWasGenerated(Field job) {
  const Field selector = job["spec"]["selector"];
  if (job["spec"]["manualSelector"].is_true() || !selector.present()) return;
  const Field labels = job["spec"]["template"]["metadata"]["labels"];
  Json generated;
  for (const std::string prefix : {"", "batch.kubernetes.io/"}) {
    generated[prefix + "controller-uid"] = Text(job.json(), "metadata", "uid");
    generated[prefix + "job-name"] = Text(job.json(), "metadata", "name");
  }
  for (const auto& [key, value] : AsEntries(generated)) {
    const Field label = labels.Key(key);
    const std::string detail = fmt::format("must be '{}'", AsText(value));
    if (!label.present()) {
      label.Required(detail);
    } else if (label.json() != value) {
      label.Invalid(labels.json(), detail);
    }
  }
  const Result<kube::LabelSelector> parsed = kube::LabelSelector::FromObject(selector.json());
  if (parsed.ok() && !parsed->Matches(generated)) selector.Invalid("`selector` not auto-generated");
}

void CheckJobSpecAndSelector(Field spec) {
  CheckJobSpec(spec);
  if (!spec["selector"].present()) spec["selector"].Required();
  CheckLabelSelector(spec["selector"]);
  CheckSelectsTemplate(spec);
}

void CheckJob(Field job, const Json& /*old*/) {
  CheckSelectorWasGenerated(job);
  CheckJobSpecAndSelector(job["spec"]);
}

// The scheduling fields of a Job that has never run may still change.
Json WithPlacementOf(const Json& wanted, Json pod_template) {
  for (const std::string_view key : {"labels", "annotations"}) {
    CopyMember(At(wanted, "metadata"), key, EnsureObject(pod_template, "metadata"));
  }
  for (const std::string_view key :
       {"affinity", "nodeSelector", "tolerations", "schedulingGates"}) {
    CopyMember(At(wanted, "spec"), key, EnsureObject(pod_template, "spec"));
  }
  return pod_template;
}

void CheckJobChange(Field job, const Json& old) {
  CheckJobSpecAndSelector(job["spec"]);
  const Field spec = job["spec"];
  const Json& before = At(old, "spec");
  if (const Field completions = spec["completions"]; !IsIndexed(spec)) {
    completions.CheckUnchanged(At(before, "completions"));
  } else if (completions.json() != At(before, "completions") &&
             completions.json() != spec["parallelism"].json()) {
    completions.Invalid("can only be modified in tandem with spec.parallelism");
  }
  spec["selector"].CheckUnchanged(At(before, "selector"));
  const Field pod_template = spec["template"];
  const bool never_ran = Flag(before, "suspend") && !Has(old, "status", "startTime");
  pod_template.CheckUnchanged(never_ran
                                  ? WithPlacementOf(pod_template.json(), At(before, "template"))
                                  : At(before, "template"));
  for (const std::string_view key : {"completionMode", "podFailurePolicy", "backoffLimitPerIndex",
                                     "managedBy", "successPolicy"}) {
    spec[key].CheckUnchanged(At(before, key));
  }
}

void DefaultCronJob(Json& cron) {
  Json& spec = EnsureObject(cron, "spec");
  SetDefault(&spec, "concurrencyPolicy", "Allow");
  SetDefault(&spec, "suspend", false);
  SetDefault(&spec, "successfulJobsHistoryLimit", 3);
  SetDefault(&spec, "failedJobsHistoryLimit", 1);
  DefaultPodTemplate(EnsureObject(EnsureObject(spec, "jobTemplate"), "spec"));
}

// Only the outline: what each field says is not checked.
void CheckSchedule(Field schedule) {
  if (!schedule.Require() || schedule.text().starts_with('@')) return;
  Strings fields = Split(schedule.text(), ' ');
  std::erase(fields, "");
  if (Contains(schedule.text(), "TZ")) {
    schedule.Invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
  } else if (fields.size() != 5) {
    schedule.Invalid(
        fmt::format("expected exactly 5 fields, found {}: [{}]", fields.size(), Join(fields, " ")));
  }
}

void CheckCronJob(Field cron, const Json& old) {
  const Field spec = cron["spec"];
  CheckSchedule(spec["schedule"]);
  spec["startingDeadlineSeconds"].CheckNotNegative();
  spec["concurrencyPolicy"].RequireOneOf({"Allow", "Forbid", "Replace"});
  const Field job = spec["jobTemplate"]["spec"];
  CheckJobSpec(job);
  if (job["selector"].present()) job["selector"].Invalid("`selector` will be auto-generated");
  spec["successfulJobsHistoryLimit"].CheckNotNegative();
  spec["failedJobsHistoryLimit"].CheckNotNegative();
  if (const Field name = cron["metadata"]["name"]; old.is_null() && name.text().size() > 52) {
    name.Invalid("must be no more than 52 characters");
  }
}

}  // namespace

std::vector<KindRules> JobKinds() {
  return {{.group = "batch",
           .kind = "Job",
           .metadata = {.create_check_repeats = 1},
           .defaults = DefaultJob,
           .prepare = PreparePodHolder,
           .check = CheckJob,
           .check_change = CheckJobChange,
           .warn = WarnOfPodHolder},
          {.group = "batch", .kind = "CronJob", .defaults = DefaultCronJob, .check = CheckCronJob}};
}

}  // namespace arcsim::schema
