#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/kube/object.h"

// ARC's four kinds and the Pod, with a named accessor for each field that is read. A view is as
// cheap to copy as the kube::Object that it is made from.
namespace arcsim::scaleset {

// The fields that say how to reach GitHub, which all four kinds have. The object must outlive it.
class GitHubSpec {
 public:
  GitHubSpec(const kube::Object& object, const Json& spec) : object_(object), spec_(spec) {}

  const kube::Object& object() const { return object_; }
  const std::string& url() const { return Text(spec_, "githubConfigUrl"); }
  const std::string& secret_name() const { return Text(spec_, "githubConfigSecret"); }
  // Each of these is null if unset.
  const Json& proxy() const { return At(spec_, "proxy"); }
  const Json& tls() const { return At(spec_, "githubServerTLS"); }
  const Json& vault() const { return At(spec_, "vaultConfig"); }

 private:
  const kube::Object& object_;
  const Json& spec_;
};

// What the views have in common.
class View : public kube::Object {
 public:
  explicit View(kube::Object object) : kube::Object(std::move(object)) {}

  const std::string& phase() const { return Text(status(), "phase"); }
};

// The scale set that a runner set's or a runner's labels name.
kube::Key ScaleSetKeyOf(const kube::Object& object);

// An AutoscalingRunnerSet.
class ScaleSet : public View {
 public:
  using View::View;

  GitHubSpec github() const { return {*this, spec()}; }
  const std::string& group() const { return Text(spec(), "runnerGroup"); }
  // Empty if it is to be registered under the object's own name.
  const std::string& wanted_name() const { return Text(spec(), "runnerScaleSetName"); }
  // The name under which it is to be registered with GitHub.
  const std::string& github_name() const { return wanted_name().empty() ? name() : wanted_name(); }
  // The labels that it has at GitHub besides its name.
  Strings extra_labels() const { return ToStrings(At(spec(), "runnerScaleSetLabels")); }
  std::int64_t min_runners() const { return Int(spec(), "minRunners"); }
  // Nothing if there is no limit.
  std::optional<std::int64_t> max_runners() const;
  const Json& pod_spec() const { return At(spec(), "template", "spec"); }
  const std::string& runner_image() const;
  // GitHub's id for it, once that is known.
  std::optional<std::int64_t> id() const;
  std::int64_t current_runners() const { return Int(status(), "currentRunners"); }
  std::int64_t generation() const { return Int(metadata(), "generation"); }
  std::int64_t observed_generation() const { return Int(status(), "observedGeneration"); }
};

// An AutoscalingListener.
class Listener : public View {
 public:
  using View::View;

  GitHubSpec github() const { return {*this, spec()}; }
  kube::Key scale_set() const;
  const std::string& runner_set_name() const { return Text(spec(), "ephemeralRunnerSetName"); }
  std::int64_t scale_set_id() const { return Int(spec(), "runnerScaleSetId"); }
  std::int64_t min_runners() const { return Int(spec(), "minRunners"); }
  std::int64_t max_runners() const { return Int(spec(), "maxRunners"); }
  bool stopped() const;

  // The key of its Role and RoleBinding. Its pod and ServiceAccount have the listener's own key.
  kube::Key role_key() const { return {scale_set().ns, name()}; }
  kube::Key config_key() const { return {ns(), name() + "-config"}; }
  kube::Key proxy_key() const { return {ns(), name() + "-proxy"}; }
};

struct RunnerCounts {
  std::int64_t total = 0;
  std::int64_t pending = 0;
  std::int64_t running = 0;
  std::int64_t failed = 0;

  // As the fields of a status. Each kind has its own name for the total.
  Json ToStatus(std::string_view total_field) const;
  bool operator==(const RunnerCounts&) const = default;
};

// An EphemeralRunnerSet.
class RunnerSet : public View {
 public:
  using View::View;

  const Json& runner_spec() const { return At(spec(), "ephemeralRunnerSpec"); }
  GitHubSpec github() const { return {*this, runner_spec()}; }
  std::int64_t replicas() const { return Int(spec(), "replicas"); }
  std::int64_t patch_id() const { return Int(spec(), "patchID"); }
  // All zero from 0.15.0, whose status has no counts.
  RunnerCounts counts() const;
  // The revision rises with each change to the runner spec, and is applied once the idle runners of
  // the earlier spec are gone. Both are 0 before 0.15.0.
  std::int64_t revision() const { return Int(spec(), "actionableRevision"); }
  std::int64_t applied_revision() const { return Int(status(), "appliedActionableRevision"); }
  // The patch id under which finished runners were last deleted.
  std::int64_t cleanup_patch_id() const { return Int(status(), "finishedRunnerCleanupPatchID"); }
  kube::Key proxy_key() const;
};

// An EphemeralRunner. Its pod and JIT Secret have its key.
class Runner : public View {
 public:
  using View::View;

  GitHubSpec github() const { return {*this, spec()}; }
  std::int64_t scale_set_id() const { return Int(spec(), "runnerScaleSetId"); }
  const Json& pod_spec() const { return At(spec(), "spec"); }
  const Json& container() const;
  bool has_container_hooks() const;

  // GitHub's id for it, or 0.
  std::int64_t id() const { return Int(status(), "runnerId"); }
  const std::string& reason() const { return Text(status(), "reason"); }
  const std::string& message() const { return Text(status(), "message"); }
  bool ready() const { return Flag(status(), "ready"); }
  // Its runner set's revision when it was made.
  std::int64_t revision() const;
  bool IsDone() const;
  // Releases differ in whether they read `jobId` or `jobRequestId` for this.
  bool HasJob(bool by_job_id) const;
  std::size_t failure_count() const { return Entries(status(), "failures").size(); }
  std::optional<Time> last_failure() const;
};

class Pod : public View {
 public:
  using View::View;

  const std::string& reason() const { return Text(status(), "reason"); }
  const std::string& message() const { return Text(status(), "message"); }
  bool evicted() const { return reason() == "Evicted"; }
  bool ready() const;
  bool has_failed_init_container() const;
  // Whether every container has ended or will never start.
  bool HasStopped() const;

  // Null until the container has a status.
  const Json& StatusOf(std::string_view container) const;
  bool IsRunning(std::string_view container) const;
  // Nothing unless the container has terminated.
  std::optional<std::int64_t> ExitCodeOf(std::string_view container) const;
};

}  // namespace arcsim::scaleset
