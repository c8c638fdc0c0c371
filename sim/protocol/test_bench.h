#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/github/session.h"
#include "core/base/text.h"
#include "core/runtime/await.h"
#include "fakes/github/runner.h"
#include "fakes/github/service.h"

namespace arcsim::github {

// For tests: a fake GitHub with no delays, a record of what it is sent and what it tells the trace,
// and processes to talk to it from.
class TestBench final : public Transport {
 public:
  struct Sent {
    Duration at;
    std::string operation;
    Request request;
  };

  // A program in a process of its own.
  struct Pod {
    explicit Pod(TestBench& bench)
        : stop(bench.clock),
          process{bench.clock,
                  Random(2),
                  Log([this](LogLevel, const std::string& line) { output += line + "\n"; }),
                  bench,
                  stop,
                  "test-host"},
          tasks(bench.clock) {}

    void Start(Task<int> program) { tasks.Spawn(KeepExitCode(std::move(program))); }
    void Kill() { tasks.CancelAll(); }
    Task<> KeepExitCode(Task<int> program) { exit_code = co_await program; }

    Latch stop;
    std::string output;
    std::optional<int> exit_code;
    Process process;
    TaskGroup tasks;
  };

  static constexpr Duration kRunnerExit = 2s;

  explicit TestBench(Parameters parameters = {})
      : service(clock, Random(1), trace, timings, std::move(parameters)),
        subscription_(trace.Subscribe([this](Time, const event::Any& any) { Note(any); })) {}

  Task<Result<Response>> Send(Request request) override {
    sent.push_back({elapsed(), service.Describe(request).operation, request});
    if (const auto delay = delays.find(sent.back().operation); delay != delays.end()) {
      co_await clock.Sleep(delay->second);
    } else if (std::optional<Response> reply = intercept(sent.back())) {
      co_return *std::move(reply);
    }
    co_return co_await service.Send(std::move(request));
  }

  // Answers every call of this operation in the service's place.
  void Answer(std::string operation, Response reply) {
    intercept = [operation = std::move(operation), reply = std::move(reply)](const Sent& call) {
      return call.operation == operation ? std::optional(reply) : std::nullopt;
    };
  }

  template <class T>
  T Run(Task<T> task) {
    return RunToCompletion(clock, std::move(task));
  }

  Pod& NewPod() { return pods_.emplace_back(*this); }

  Pod& StartRunner(StringMap env, std::string image = "actions-runner:latest") {
    Pod& pod = NewPod();
    pod.process.env = std::move(env);
    pod.Start(RunRunner(pod.process, timings, std::move(image)));
    clock.Settle();
    return pod;
  }

  Pod& StartRunner(const actions::JitConfig& config) {
    return StartRunner({{"ACTIONS_RUNNER_INPUT_JITCONFIG", config.encoded}});
  }

  std::shared_ptr<actions::Client> NewClient(std::string url = "https://github.com/acme",
                                             std::string version = "0.14.2",
                                             actions::Credentials credentials = {.token = "pat"}) {
    return *actions::Client::Create(NewPod().process, {std::move(version)},
                                    {std::move(url), std::move(credentials)});
  }

  std::int64_t Queue(JobSpec job) {
    const std::int64_t id = service.Queue(std::move(job));
    clock.Settle();
    return id;
  }

  Duration elapsed() const { return clock.Now() - VirtualClock::kEpoch; }

  std::vector<Duration> TimesOf(std::string_view operation) const {
    std::vector<Duration> times;
    for (const Sent& call : sent) {
      if (call.operation == operation) times.push_back(call.at);
    }
    return times;
  }

  VirtualClock clock;
  Trace trace{clock};
  // The latest word on each. Runners that were removed are left out.
  std::map<std::int64_t, event::Job> jobs;
  std::map<std::string, event::Runner> runners;
  std::map<std::int64_t, event::ScaleSet> scale_sets;
  std::vector<Sent> sent;
  // By operation.
  std::map<std::string, Duration> delays;
  std::function<std::optional<Response>(const Sent&)> intercept = [](const Sent&) {
    return std::nullopt;
  };

  const Timings timings{.assign = 0s, .runner_connect = 0s, .runner_exit = kRunnerExit};
  Service service;

 private:
  void Note(const event::Any& any) {
    if (const auto* job = std::get_if<event::Job>(&any)) jobs[job->id] = *job;
    if (const auto* set = std::get_if<event::ScaleSet>(&any)) scale_sets[set->id] = *set;
    if (const auto* runner = std::get_if<event::Runner>(&any)) {
      runners[runner->name] = *runner;
      if (runner->removed) runners.erase(runner->name);
    }
  }

  Trace::Subscription subscription_;
  std::list<Pod> pods_;
};

// A scale set on a bench, with a session that has polled once to give its capacity.
struct TestScaleSet {
  explicit TestScaleSet(TestBench& on, std::int64_t most = 10, const Strings& labels = {"linux"},
                        std::string url = "https://github.com/acme")
      : bench(on),
        capacity(most),
        client(bench.NewClient(std::move(url))),
        id(bench.Run(client->CreateScaleSet({.name = labels[0], .labels = labels}))->id),
        session(*client, id) {
    ARCSIM_CHECK(bench.Run(session.Open("listener")).ok());
    TaskGroup abandoned(bench.clock);
    abandoned.Spawn(PollOnce());
    bench.clock.Settle();
  }

  Task<> PollOnce() { ARCSIM_CHECK((co_await session.Poll(0, capacity)).ok()); }

  actions::JitConfig Register(std::string name) {
    return *bench.Run(client->GenerateJitConfig(id, std::move(name), ""));
  }

  // Polls and acknowledges. The message's id is 0 if none came.
  actions::Message Receive() {
    actions::Message message = bench.Run(session.Poll(0, capacity))->value_or(actions::Message());
    ARCSIM_CHECK(bench.Run(session.Acknowledge(message.id)).ok());
    return message;
  }

  TestBench& bench;
  std::int64_t capacity;
  std::shared_ptr<actions::Client> client;
  std::int64_t id;
  actions::Session session;
};

}  // namespace arcsim::github
