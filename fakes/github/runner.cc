#include "fakes/github/runner.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/url.h"
#include "core/runtime/await.h"
#include "fakes/github/runner/job_execution.h"
#include "fakes/github/runner/network_settings.h"

namespace arcsim::github {
namespace {

constexpr std::string_view kJitConfigVariable = "ACTIONS_RUNNER_INPUT_JITCONFIG";
constexpr Duration kReconnectPause = 30s;

// run.sh turns every other ending into 0.
constexpr int kNotConfiguredExit = 2;
constexpr int kDeprecatedExit = 7;
constexpr int kTerminatedExit = 143;
constexpr RunnerVersion kFirstWithDeprecatedExit = {2, 333, 0};

std::string_view LastPathPart(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Whether the command, or every command of the script that it gives a shell, is a common shell
// utility.
bool OnlyRunsTools(const Strings& words) {
  static constexpr std::string_view kTools[] = {"cat",   "chmod", "chown", "cp",    "echo",
                                                "exit",  "false", "ls",    "mkdir", "rm",
                                                "sleep", "tail",  "touch", "true"};
  const auto is_tool = [](std::string_view command) {
    command = Trim(command);
    if (command.starts_with("exec ")) command = Trim(command.substr(4));
    const std::string_view program = LastPathPart(command.substr(0, command.find(' ')));
    return program.empty() || std::ranges::count(kTools, program) > 0;
  };
  const bool script = words.size() >= 3 && words[0].ends_with("sh") && words[1].starts_with('-') &&
                      words[1].ends_with('c');
  if (!script) return is_tool(words[0]);
  std::string commands = words[2];
  std::ranges::replace_if(commands, [](char c) { return c == '&' || c == '|' || c == '\n'; }, ';');
  return std::ranges::all_of(Split(commands, ';'), is_tool);
}

class RunnerProgram {
 public:
  RunnerProgram(Process& process, const Timings& timings, const RunnerHost& host,
                std::optional<RunnerVersion> version)
      : process_(process),
        timings_(timings),
        host_(host),
        version_(version),
        job_(process, host, version) {}

  Task<int> Run() {
    if (const Finished<int> code = co_await Unless(process_.stop, Work())) co_return *code;
    if (has_job_) log().Error("The runner has received a shutdown signal.");
    co_await job_.CleanUp();
    if (connection_) co_await Report({{"stopped", true}});
    log().Info("Exiting runner...");
    // The image's run.sh passes the signal on, and then exits as a shell that was interrupted.
    co_return is_legacy() ? 0 : kTerminatedExit;
  }

 private:
  const Log& log() const { return process_.log; }
  const std::string& Env(std::string_view name) const { return Lookup(process_.env, name); }
  bool is_legacy() const { return !process_.env.contains(kJitConfigVariable); }
  std::string VersionText() const {
    return version_ ? fmt::format("{}", fmt::join(*version_, ".")) : "latest";
  }

  // When the time is up, run.sh starts the runner all the same.
  Task<> WaitForDocker() {
    const std::int64_t seconds = ParseInt(Env("RUNNER_WAIT_FOR_DOCKER_IN_SECONDS")).value_or(0);
    if (seconds <= 0 || !host_.is_docker_running) co_return;
    log().Info("Waiting for docker to be ready.");
    for (std::int64_t waited = 0; waited < seconds; ++waited) {
      if (host_.is_docker_running()) co_return log().Info("Docker is ready.");
      co_await process_.clock.Sleep(1s);
    }
  }

  Task<int> Work() {
    co_await WaitForDocker();
    co_await Pause(timings_.runner_connect);
    if (is_legacy()) {
      if (!co_await Register()) co_return kNotConfiguredExit;
      if (Env("RUNNER_REGISTRATION_ONLY") == "true") co_return 0;
    } else if (const auto jit_config = JitConfig::Decode(Env(kJitConfigVariable))) {
      credentials_ = *jit_config;
    } else {
      log().Error(
          "An error occurred: Not configured. Run config.(sh/cmd) to configure the runner.");
      co_return 0;
    }
    if (const std::optional<int> code = co_await Connect()) co_return *code;

    log().Info(fmt::format("Current runner version: '{}'", VersionText()));
    log().Info("Listening for Jobs");
    co_await TakeJobs();
    co_await Pause(timings_.runner_exit);
    co_return 0;
  }

  // As the entrypoint of the legacy image runs config.sh.
  Task<bool> Register() {
    if (Env("RUNNER_EPHEMERAL") == "false") {
      lifetime_ = Lifetime::kPersistent;
    } else if (Env("RUNNER_FEATURE_FLAG_EPHEMERAL") != "true") {
      lifetime_ = Lifetime::kOnce;
    }
    Strings labels = {"self-hosted", "Linux", "X64"};
    for (const std::string& label : Split(Env("RUNNER_LABELS"), ',')) labels.push_back(label);
    const std::optional<Url> site = ParseUrl(Env("GITHUB_URL"));
    credentials_.origin = site ? site->origin() : "https://github.com";

    const Result<Response> reply =
        co_await Post(kRegisterPath, {{"token", Env("RUNNER_TOKEN")},
                                      {"name", Env("RUNNER_NAME")},
                                      {"labels", labels},
                                      {"lifetime", static_cast<int>(lifetime_)}});
    if (reply.ok()) credentials_.key = Text(reply->json(), "key");
    if (credentials_.key.empty()) {
      log().Error("Configuration failed: " + ProblemOf(reply));
    } else {
      log().Info("Runner successfully added");
    }
    co_return !credentials_.key.empty();
  }

  // Gives the exit code if the runner gives up.
  Task<std::optional<int>> Connect() {
    // After a 409 it retries on any error, until the deadline that came with the 409.
    std::optional<Time> retry_deadline;
    for (int last_code = -1;;) {
      Json hello;
      hello["key"] = credentials_.key;
      hello["version"] = VersionText();
      const Result<Response> reply = co_await Post(kConnectPath, std::move(hello));
      const int code = reply.ok() ? reply->code : 0;
      if (reply.ok() && reply->stream) {
        connection_ = reply->stream;
        co_return std::nullopt;
      }
      const Time now = process_.clock.Now();
      if (code == 409 && !retry_deadline)
        retry_deadline = now + 1s * Int(reply->json(), "patienceSeconds");
      const bool final = retry_deadline ? now >= *retry_deadline : code == 404;
      if (final || code == 403) co_return GiveUp(code, ProblemOf(reply));
      if (std::exchange(last_code, code) != code) {
        log().Error(fmt::format("Runner connect error: {}. Retrying until reconnected.",
                                Trim(ProblemOf(reply), ".")));
      }
      co_await process_.clock.Sleep(kReconnectPause);
    }
  }

  int GiveUp(int code, std::string_view problem) const {
    if (code == 403) {
      log().Error(fmt::format("An error occurred: {}", problem));
      const bool asked = Env("ACTIONS_RUNNER_RETURN_VERSION_DEPRECATED_EXIT_CODE") == "1";
      return asked && version_ >= kFirstWithDeprecatedExit ? kDeprecatedExit : 0;
    }
    log().Error(code == 404
                    ? "Failed to create a session. The runner registration has been deleted "
                      "from the server, please re-configure."
                    : "Failed to create session. A session for this runner already exists.");
    return 0;
  }

  Task<> TakeJobs() {
    while (const std::optional<Frame> frame = co_await connection_->Next()) {
      if (frame->type == kRemovedFrame) {
        log().Info("The runner no longer exists on the server. Cleaning up local configuration.");
        co_return;
      }
      if (frame->type != kJobFrame || !frame->object) continue;
      co_await RunJob(*frame->object);
      if (lifetime_ != Lifetime::kPersistent) co_return;
    }
  }

  Task<> RunJob(const Json& job) {
    has_job_ = true;
    log().Info("Running job: " + Text(job, "name"));
    const Finished<Status> ran = co_await RunUnlessCanceled(job);
    Json report = Json::object();
    std::string_view outcome = !ran ? "Canceled" : Flag(job, "fails") ? "Failed" : "Succeeded";
    if (ran && !ran->ok()) {
      log().Error(ran->message());
      report["error"] = ran->message();
      outcome = "Failed";
    }
    co_await job_.CleanUp();
    log().Info(fmt::format("Job {} completed with result: {}", Text(job, "name"), outcome));
    co_await Report(std::move(report));
    has_job_ = false;
  }

  Task<Finished<Status>> RunUnlessCanceled(const Json& job) {
    Latch canceled(process_.clock);
    TaskGroup listening(process_.clock);
    listening.Spawn(ListenForCancellation(canceled));
    co_return co_await Unless(canceled, job_.Run(job));
  }

  // That is the only message that can arrive during a job.
  Task<> ListenForCancellation(Latch& canceled) {
    co_await connection_->Next();
    canceled.Set();
  }

  // If this is lost, the service times the runner out later.
  Task<> Report(Json report) {
    report["key"] = credentials_.key;
    const Result<Response> reply = co_await Post(kReportPath, std::move(report));
    if (!reply.ok()) log().Error("Failed to report to GitHub", reply.status());
  }

  Task<Result<Response>> Post(std::string_view path, Json body) {
    auto dialing = std::make_shared<Dialing>(RunnerDialing(process_, credentials_.origin));
    return process_.network.Send({.method = "POST",
                                  .origin = credentials_.origin,
                                  .path = std::string(path),
                                  .body = Share(std::move(body)),
                                  .dialing = std::move(dialing)});
  }

  Clock::Sleeper Pause(const Delay& delay) {
    return process_.clock.Sleep(delay.Sample(process_.random));
  }

  static std::string ProblemOf(const Result<Response>& reply) {
    return reply.ok() ? Text(reply->json(), "message") : RunnerConnectionError(reply.status());
  }

  Process& process_;
  const Timings& timings_;
  const RunnerHost& host_;
  std::optional<RunnerVersion> version_;
  JobExecution job_;
  Lifetime lifetime_ = Lifetime::kEphemeral;
  JitConfig credentials_;
  std::shared_ptr<Stream> connection_;
  bool has_job_ = false;
};

}  // namespace

std::optional<RunnerVersion> RunnerVersionOf(std::string_view image) {
  const std::string_view name = LastPathPart(image.substr(0, image.find('@')));
  const std::size_t colon = name.find(':');
  return colon == std::string_view::npos ? std::nullopt
                                         : ParseRunnerVersion(name.substr(colon + 1));
}

bool IsRunner(const Strings& command, const Strings& args, const StringMap& env) {
  const bool legacy = env.contains("RUNNER_NAME") && env.contains("RUNNER_TOKEN");
  if (!env.contains(kJitConfigVariable) && !legacy) return false;
  if (command.empty()) return true;
  Strings words = command;
  words.insert(words.end(), args.begin(), args.end());
  if (Contains(Join(words, " "), "run.sh")) return true;
  return !OnlyRunsTools(words);
}

Task<int> RunRunner(Process& process, Timings timings, std::string image, RunnerHost host) {
  RunnerProgram program(process, timings, host, RunnerVersionOf(image));
  co_return co_await program.Run();
}

}  // namespace arcsim::github
