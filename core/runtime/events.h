#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "core/base/json.h"
#include "core/base/time.h"
#include "core/runtime/log.h"

// The events of a trace. Expectations, findings and reports learn about a run only through these.
namespace arcsim::event {

// A request to the API server, once answered. Code 0 means that it never will be.
struct ApiRequest {
  std::string user;
  std::string verb;
  std::string group;
  std::string resource;
  std::string subresource;
  std::string ns;
  std::string name;
  int code = 0;
  std::string message;  // Of a failure.
  std::string pod;      // The caller's, if it runs in one.
};

// A write to the store. A creation has no `before`, and a removal no `after`.
struct ObjectChanged {
  std::string group;
  std::string resource;
  SharedJson before;
  SharedJson after;
  std::string user;
};

// The API server dropped a field of a written object because the kind has no such field.
struct FieldPruned {
  std::string kind;
  std::string ns;
  std::string name;
  std::string path;           // Such as spec.containers[0].nmae.
  std::string crd;            // Empty for a built-in kind.
  std::string near_spelling;  // A field that does exist there, if one is close.
  std::string user;
};

// A call that ARC made to GitHub, once answered. Code 0 means that it never will be.
struct GitHubCall {
  std::string pod;
  std::string scale_set;
  std::string operation;
  int code = 0;
  std::string message;  // Of a failure.
};

enum class JobState { kQueued, kAssigned, kRunning, kCompleted };

// The whole of a job, each time its state changes.
struct Job {
  std::int64_t id = 0;
  Strings runs_on;
  JobState state = JobState::kQueued;
  std::string result;  // "succeeded", "failed" or "canceled", once completed.
  std::string cause;   // Why it ended, if it did not finish normally.
  std::string scale_set;
  std::string runner;
  Time queued;
  std::optional<Time> assigned;
  std::optional<Time> started;
  std::optional<Time> completed;
};

// The whole of a runner's registration with GitHub, each time it changes.
struct Runner {
  std::int64_t id = 0;
  std::string name;
  std::string scale_set;  // Empty for a legacy runner.
  bool online = false;
  bool busy = false;
  bool removed = false;
};

// The whole of a scale set as GitHub holds it, each time it changes.
struct ScaleSet {
  std::int64_t id = 0;
  std::string name;
  std::string group;
  Strings labels;
  bool session = false;
  bool removed = false;
};

struct LogLine {
  std::string ns;
  std::string pod;
  std::string container;
  LogLevel level = LogLevel::kInfo;
  std::string message;
};

// A container started or, with an exit code, ended.
struct Container {
  std::string ns;
  std::string pod;
  std::string container;
  std::string image;
  std::optional<int> exit_code;
};

// Something that the scenario did: `kind` is "step", "fault" (a fault began), "strike" (it affected
// something) or "heal" (it ended).
struct Milestone {
  std::string kind;
  std::string text;
  // For a fault that begins or strikes: its description, its kind (such as "crash") and the pod
  // that it strikes, if any. These are for findings, and a trace file has only `text`.
  std::string fault;
  std::string fault_kind;
  std::string ns;
  std::string pod;
};

using Any = std::variant<ApiRequest, ObjectChanged, FieldPruned, GitHubCall, Job, Runner, ScaleSet,
                         LogLine, Container, Milestone>;

}  // namespace arcsim::event
