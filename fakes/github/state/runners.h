#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/net/pipe.h"
#include "fakes/github/runner_protocol.h"
#include "fakes/github/state/jobs.h"

namespace arcsim::github {

struct Registration {
  std::int64_t id = 0;
  std::string name;
  std::string key;  // The runner's credential.
  std::shared_ptr<Pool> pool;
  std::int64_t group_id = 0;
  Lifetime lifetime = Lifetime::kEphemeral;

  bool online = false;
  bool busy = false;
  bool has_connected = false;
  // Its connection is open, but it has stopped renewing its session and its job.
  bool hung = false;
  // Its job is over, and only the deregistration lag keeps it here.
  bool awaiting_removal = false;
  // If this is 0 while the runner is busy, its job was canceled.
  std::int64_t job_id = 0;

  std::weak_ptr<Pipe> connection;
  Timer hang_up;
  // When the service stops waiting for it: to finish, to get a job or to come back.
  Timer give_up_timer;
};

// Runners' registrations, and their connections to the runner programs.
class Runners final : public JobDispatcher {
 public:
  using ByName = std::map<std::string, std::int64_t, std::less<>>;

  explicit Runners(Context& context);
  void set_jobs(Jobs& jobs) { jobs_ = &jobs; }
  void set_deregistration_lag(Duration lag) { deregistration_lag_ = lag; }

  // Fails, with the status code to answer, if one of GitHub's limits forbids another runner.
  Status CheckLimits(const Scope& scope, std::int64_t group_id, std::string_view name);
  // The name must be free in the pool's scope.
  Registration& Register(std::shared_ptr<Pool> pool, std::string name, Lifetime lifetime);
  // Takes the place of any runner of that name.
  Registration& RegisterLegacy(const Scope& scope, std::string name, Strings labels,
                               Lifetime lifetime);

  Registration* Find(const Scope& scope, std::int64_t id);
  Registration* FindByName(const Scope& scope, std::string_view name);
  Registration* FindByKey(std::string_view key);
  const ByName& In(const Scope& scope) const;
  // 0 for a legacy or unknown runner. It still answers once the runner is gone.
  std::int64_t ScaleSetOf(std::int64_t id) const;

  bool CanConnect(const Registration& runner) const;
  std::shared_ptr<Stream> Connect(Registration& runner);
  // The runner is done with its job, if it has one. `cause` is why, if it did not finish it.
  void Release(Registration& runner, std::string_view cause);

  // Removes a registration and tells its runner, which then exits.
  void RemoveAndNotify(Registration& runner);
  // Removes a registration without telling its runner. Its job, if any, fails with this cause.
  void RemoveSilently(Registration& runner, std::string_view cause);
  void RemoveAllSilently();

  const std::string& StartJob(std::int64_t runner_id, const Job& job) override;
  bool SetAsideIfHung(std::int64_t runner_id) override;
  void CancelJob(std::int64_t runner_id) override;

 private:
  class Connection;

  void OnHangUp(std::int64_t id);
  void OnHung(std::int64_t id);
  void GoOffline(Registration& runner);
  void BecomeIdle(Registration& runner);
  void GiveUpAfter(Registration& runner, std::optional<Duration> timeout);
  void Update(Registration& runner, bool online, bool busy);
  void Publish(const Registration& runner, bool removed);

  Context& context_;
  Jobs* jobs_ = nullptr;
  Duration deregistration_lag_{};
  std::map<std::int64_t, Registration> runners_;
  std::map<Scope, ByName> names_;
  std::map<std::pair<Scope, Strings>, std::shared_ptr<Pool>> legacy_pools_;
  // When each of the latest registrations was made.
  std::map<Scope, std::deque<Time>> registration_times_;
  // By scope and group id.
  std::map<std::pair<Scope, std::int64_t>, std::int64_t> group_sizes_;
  // By runner id, less one.
  std::vector<std::int32_t> scale_set_ids_;
  // Connections hold this weakly, since one may outlive the service.
  std::shared_ptr<Runners*> self_;
};

}  // namespace arcsim::github
