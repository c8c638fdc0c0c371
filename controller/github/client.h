#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controller/github/config_url.h"
#include "controller/github/credentials.h"
#include "controller/github/errors.h"
#include "controller/github/proxy.h"
#include "controller/releases/release.h"
#include "core/net/process.h"

namespace arcsim::actions {

class Connection;
struct Exchange;
struct ServiceCall;

inline constexpr std::int64_t kDefaultGroupId = 1;
inline constexpr std::string_view kListenerSubsystem = "ghalistener";

struct ClientOptions {
  std::string config_url;
  Credentials credentials;
  ProxySettings proxy;
  std::string root_cas;  // PEM.
  // For the User-Agent.
  std::string subsystem = "gha-scale-set-controller";
};

struct RunnerGroup {
  std::int64_t id = 0;
  std::string name;
};

struct ScaleSet {
  std::int64_t id = 0;
  std::string name;
  std::int64_t group_id = 0;
  std::string group_name;
  Strings labels;
};

struct RunnerReference {
  std::int64_t id = 0;
  std::string name;
  std::int64_t scale_set_id = 0;
};

struct JitConfig {
  RunnerReference runner;
  std::string encoded;
};

// ARC's client of the scale-set service, as `release` has it. It gets and renews its own admin
// token, retries, and reports failures in that release's words; errors.h lists those that callers
// test for. A failure with a reply has the reply's status code. The client must outlive its calls.
class Client {
 public:
  // Fails on a bad config URL. `process` must outlive the client.
  static Result<std::shared_ptr<Client>> Create(Process& process, const releases::Release& release,
                                                ClientOptions options);
  explicit Client(std::unique_ptr<Connection> connection);
  ~Client();

  // Later requests name this scale set in their User-Agent.
  void SetScaleSetId(std::int64_t id);

  // Fails if there is no such group.
  Task<Result<RunnerGroup>> FindGroup(std::string name);

  Task<Result<std::optional<ScaleSet>>> FindScaleSet(std::int64_t group_id, std::string name);
  Task<Result<ScaleSet>> GetScaleSet(std::int64_t id);
  // Sends `name`, `group_id` and `labels`.
  Task<Result<ScaleSet>> CreateScaleSet(ScaleSet wanted);
  // Sends whichever of `name` and `group_id` is set.
  Task<Result<ScaleSet>> UpdateScaleSet(std::int64_t id, ScaleSet change);
  Task<Status> DeleteScaleSet(std::int64_t id);

  // May fail with kRunnerExists.
  Task<Result<JitConfig>> GenerateJitConfig(std::int64_t scale_set_id, std::string runner_name,
                                            std::string work_folder);
  // May fail with kRunnerNotFound.
  Task<Result<RunnerReference>> GetRunner(std::int64_t id);
  Task<Result<std::optional<RunnerReference>>> FindRunner(std::string name);
  // May fail with kJobStillRunning or kRunnerNotFound.
  Task<Status> RemoveRunner(std::int64_t id);

  // For a Session, which makes the listener's calls.
  Connection& connection() { return *connection_; }

 private:
  Task<Result<Exchange>> Call(ServiceCall call);
  Task<Result<Exchange>> CallOnIdleConnection(ServiceCall call);
  Task<Result<ScaleSet>> CallForScaleSet(ServiceCall call);
  Task<Status> CallDelete(std::string_view collection, std::int64_t id);

  std::unique_ptr<Connection> connection_;
  // If `connection_` is bounded, it is only the pattern for these.
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace arcsim::actions
