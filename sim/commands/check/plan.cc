#include "sim/commands/check/plan.h"

#include <map>

#include "controller/github/config_url.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "core/kube/merge_patch.h"
#include "sim/findings/finding_table.h"
#include "sim/world/known_images.h"

namespace arcsim::check {
namespace {

using Role = PlannedStep::Role;

// Time for the controller or a listener to come up.
constexpr std::string_view kStartUpTime = "2m";
// A new controller may delete the old scale sets, and one that is upgraded while a job still holds
// it in Terminating is lost. So this outlasts the jobs that were running.
constexpr std::string_view kRollOutTime = "3m";
// Longer than the thresholds, so that whatever is stuck has become a finding.
constexpr std::string_view kPhaseLength = "15m";

// A repository whose jobs go to the scale set at this URL, and not to another organisation's.
std::string RepositoryWithin(const std::string& config_url) {
  const Result<actions::ConfigUrl> url = actions::ParseConfigUrl(config_url);
  if (!url.ok()) return "";
  const std::string& owner = url->enterprise.empty() ? url->organization : url->enterprise;
  return owner + "/" + (url->repository.empty() ? "arcsim-check" : url->repository);
}

// What the jobs of each scale set ask for.
std::vector<Json> JobTargets(const std::vector<kube::Object>& objects) {
  std::vector<scaleset::ScaleSet> scale_sets;
  std::map<std::string, int> label_uses;
  for (const kube::Object& object : objects) {
    if (!setup::IsScaleSet(object)) continue;
    ++label_uses[Lower(scale_sets.emplace_back(object).github_name())];
    for (const std::string& label : ToStrings(At(object.spec(), "runnerScaleSetLabels")))
      ++label_uses[Lower(label)];
  }
  std::vector<Json> targets;
  for (const scaleset::ScaleSet& scale_set : scale_sets) {
    // With maxRunners at 0, its owner has turned the scale set off.
    if (scale_set.max_runners() == 0) continue;
    Json& target = targets.emplace_back();
    target["runsOn"] = scale_set.github_name();
    // Only a job that uses Docker shows whether the daemon works.
    const Json pod = {{"spec", At(scale_set.spec(), "template", "spec")}};
    if (!sim::DockerContainerOf(kube::Object(Share(pod))).empty()) target["container"] = true;
    const std::string repository = RepositoryWithin(scale_set.github().url());
    if (label_uses[Lower(scale_set.github_name())] > 1 && !repository.empty())
      target["repository"] = repository;
  }
  return targets;
}

class Planner {
 public:
  explicit Planner(setup::Setup setup)
      : setup_(std::move(setup)), targets_(JobTargets(setup::ObjectsOf(setup_))) {}

  std::vector<PlannedStep> Plan(const CheckOptions& options) && {
    phase_ = "install";
    for (setup::WrittenStep& step : setup::InstallSteps(setup_)) Add(std::move(step));
    Add("wait", kStartUpTime);
    // These need no Docker, which on a new node may still be being pulled when a job starts.
    RunJobs(Json::object({{"container", nullptr}}));
    ChangeTemplates();
    RunJobs();
    if (!options.upgrade_to.empty()) {
      Upgrade(options);
      RunJobs();
    }
    phase_ = "uninstall";
    UninstallScaleSets();
    Add("wait", kPhaseLength);
    // A job that is still waiting has been reported already, and would now be blamed on the
    // uninstall.
    ExpectNoFindings({"job-waiting"});
    return std::move(steps_);
  }

 private:
  PlannedStep& Add(setup::WrittenStep step) {
    if (steps_.empty() || steps_.back().phase != phase_) step.step["name"] = phase_;
    steps_.push_back({std::move(step), phase_});
    return steps_.back();
  }

  PlannedStep& Add(std::string_view verb, Json value, Location location = {}) {
    Json step;
    step[verb] = std::move(value);
    return Add({std::move(step), std::move(location)});
  }

  void ExpectNoFindings(Strings ignored_ids = {}) {
    ignored_ids.emplace_back(sim::kIgnoredValueId);
    Json expectation = Json::object({{"count", 0}});
    expectation["findings"]["id"]["$not"] =
        ignored_ids.size() == 1 ? Json(ignored_ids.front()) : Json::object({{"$in", ignored_ids}});
    PlannedStep& step = Add("expect", std::move(expectation));
    step.role = Role::kCollectsFindings;
    step.ignored_ids = std::move(ignored_ids);
  }

  void QueueJobs(const Json& jobs) {
    for (Json target : targets_) {
      kube::ApplyMergePatch(target, jobs);
      Add("jobs", std::move(target));
    }
  }

  void RunJobs(Json jobs = Json::object()) {
    phase_ = "run jobs";
    jobs.update({{"count", 3}, {"duration", "1m"}});
    QueueJobs(jobs);
    Add("wait", kPhaseLength);
    ExpectNoFindings();
  }

  void StartLongJobs() {
    QueueJobs({{"count", 1}, {"duration", "3m"}});
    Add("wait", "1m");
  }

  void ChangeTemplates() {
    if (std::ranges::none_of(setup::ObjectsOf(setup_), setup::IsScaleSet)) return;
    phase_ = "change the template";
    StartLongJobs();
    Json patch;
    patch["objects"]["kind"] = names::kScaleSets.kind;
    patch["merge"]["spec"]["template"]["metadata"]["annotations"]["arcsim/changed"] = "true";
    Add("patch", std::move(patch)).role = Role::kMayFindNothing;
    Add("wait", kStartUpTime);
  }

  void Upgrade(const CheckOptions& options) {
    phase_ = "upgrade";
    const std::size_t first = steps_.size();
    StartLongJobs();
    steps_[first].role = Role::kBeginsUpgrade;
    // These are short, so that even a scale set of one runner soon catches up with them.
    QueueJobs({{"count", 5}, {"every", "1m"}, {"duration", "10s"}});
    const std::string from = setup_.ImageTagOf(setup_.release);
    for (SharedJson& manifest : setup_.manifests) {
      if (setup::BelongsToScaleSet(manifest) || IsPartOfController(manifest))
        manifest = Share(setup::AtRelease(*manifest, from, setup_.ImageTagOf(options.upgrade_to)));
    }
    if (options.reinstall) {
      Reinstall(options.upgrade_to);
    } else {
      UpgradeInPlace(options.upgrade_to);
    }
    Add("wait", kPhaseLength).role = Role::kEndsUpgrade;
    ExpectNoFindings();
  }

  // As `helm upgrade` of the controllers and then of each scale set, which leaves the CRDs alone.
  void UpgradeInPlace(const std::string& version) {
    for (const bool scale_sets : {false, true}) {
      ApplyManifests(scale_sets);
      for (const setup::Install& chart : Charts(scale_sets)) {
        Add("upgrade", {{"name", chart.name}, {"namespace", chart.ns}, {"version", version}},
            chart.location);
      }
      if (!scale_sets) Add("wait", kRollOutTime).role = Role::kAwaitsNewController;
    }
  }

  // The steps of "Upgrading ARC" in GitHub's documentation, each as soon as the last is done.
  void Reinstall(const std::string& version) {
    UninstallScaleSets();
    AwaitNone("expect", {{"kind", names::kScaleSets.kind}});
    Uninstall(false, [](const SharedJson& manifest) {
      return names::IsControllerDeployment(kube::Object(manifest));
    });
    Json pods = Json::object({{"kind", "Pod"}});
    pods["labels"][names::kPartOfLabel] = names::kControllerApp;
    AwaitNone("until", std::move(pods));
    const Json crds = {{"kind", kube::kCustomResourceDefinitions.kind},
                       {"spec", {{"group", names::kGroup}}}};
    Add("delete", Json::object({{"objects", crds}}));
    AwaitNone("expect", crds);

    if (Charts(false).empty()) Add("applyCrds", {{"version", version}});
    for (const bool scale_sets : {false, true}) {
      ApplyManifests(scale_sets);
      for (setup::Install chart : Charts(scale_sets)) {
        chart.version = version;
        Add(setup::InstallStep(chart, setup_.release));
      }
    }
  }

  void AwaitNone(std::string_view verb, Json objects) {
    Add(verb, {{"objects", std::move(objects)}, {"count", 0}, {"within", kPhaseLength}});
  }

  static bool IsPartOfController(const SharedJson& manifest) {
    const kube::Object object(manifest);
    return names::IsControllerDeployment(object) || names::HasControllerLabel(object);
  }

  std::vector<setup::Install> Charts(bool of_scale_sets) const {
    std::vector<setup::Install> charts = setup_.charts;
    std::erase_if(charts, [&](const setup::Install& chart) {
      return (chart.chart == charts::Chart::kScaleSet) != of_scale_sets;
    });
    return charts;
  }

  void ApplyManifests(bool of_scale_sets) {
    for (const SharedJson& manifest : setup_.manifests) {
      if (of_scale_sets ? setup::BelongsToScaleSet(manifest) : IsPartOfController(manifest))
        Add("apply", *manifest);
    }
  }

  void UninstallScaleSets() { Uninstall(true, setup::BelongsToScaleSet); }

  void Uninstall(bool scale_sets, bool (*is_deleted)(const SharedJson&)) {
    for (const setup::Install& chart : Charts(scale_sets))
      Add("uninstall", {{"name", chart.name}, {"namespace", chart.ns}}, chart.location);
    for (const SharedJson& manifest : setup_.manifests) {
      if (!is_deleted(manifest)) continue;
      const kube::Object object(manifest);
      const Json one = {
          {"kind", object.kind()}, {"namespace", object.ns()}, {"name", object.name()}};
      Add("delete", Json::object({{"objects", one}})).role = Role::kMayFindNothing;
    }
  }

  setup::Setup setup_;
  std::vector<Json> targets_;
  std::string phase_;
  std::vector<PlannedStep> steps_;
};

}  // namespace

std::vector<PlannedStep> PlanCheck(setup::Setup setup, const CheckOptions& options) {
  return Planner(std::move(setup)).Plan(options);
}

}  // namespace arcsim::check
