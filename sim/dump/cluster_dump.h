#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/findings/coverage.h"
#include "sim/history/log_lines.h"

namespace arcsim::dump {

// What matters in the log of one pod.
struct PodLog {
  struct Line {
    // None if neither it nor any line before it has a time.
    std::optional<Time> time;
    std::string message;
    Json fields;
  };

  bool of_controller = false;
  std::vector<Line> errors;
  // The lines in which the controller says that it deletes a scale set for its version.
  std::vector<Line> version_mismatches;
  // Whether the program did nothing more after its last error.
  bool ends_in_error = false;
  // When a listener last asked GitHub for a message.
  std::optional<Time> last_poll;
};

// What kubectl printed of a cluster.
struct ClusterDump {
  using Objects = std::map<kube::Key, kube::Object>;

  const Objects& Of(const kube::Resource& resource) const {
    static const Objects none;
    const auto found = objects.find(resource.kind);
    return found != objects.end() ? found->second : none;
  }

  // Null if there is none.
  const kube::Object* Find(const kube::Resource& resource, const kube::Key& key) const {
    const auto found = Of(resource).find(key);
    return found != Of(resource).end() ? &found->second : nullptr;
  }

  // By kind. Events are in the form of the core API, and Secrets have only their metadata.
  std::map<std::string, Objects> objects;
  std::map<kube::Key, PodLog> logs;
  // Which kinds and namespaces were asked for. The rest of it is filled in by Diagnose.
  sim::Coverage coverage;
  // The latest time that an object or a log has.
  Time newest;
  // kubectl's own error messages.
  Strings kubectl_errors;
  // The files with lines that are of no known pod.
  Strings unattributed_logs;
};

}  // namespace arcsim::dump
