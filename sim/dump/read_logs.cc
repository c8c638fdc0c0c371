#include "sim/dump/read_logs.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "sim/dump/arc_objects.h"

namespace arcsim::dump {
namespace {

struct LogSource {
  kube::Key pod;
  bool is_controller = false;
};

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Null for a pod that is not ARC's. The pod may be one that came or went after the dump was taken.
std::optional<LogSource> SourceNamed(const ClusterDump& dump, const std::string& name,
                                     const std::string& container) {
  for (const auto& [key, pod] : dump.Of(kube::kPods)) {
    if (key.name != name) continue;
    if (!BelongsToArc(pod)) return std::nullopt;
    if (IsController(pod) && container != names::kControllerContainer) return std::nullopt;
    return LogSource{key, IsController(pod)};
  }
  for (const auto& [key, listener] : dump.Of(names::kListeners)) {
    if (key.name == name) return LogSource{key};
  }
  if (const kube::Object* set = RunnerSetFor(dump, name)) return LogSource{{set->ns(), name}};
  const bool is_controller = container == names::kControllerContainer;
  if (!is_controller && !names::IsListenerPodName(name)) return std::nullopt;
  const std::set<std::string> namespaces = ControllerNamespaces(dump);
  return LogSource{{namespaces.empty() ? "" : *namespaces.begin(), name}, is_controller};
}

// For a log without --prefix, from the file's name or else from what only one program writes.
std::optional<LogSource> GuessSource(const ClusterDump& dump, std::string_view text,
                                     const std::string& file) {
  for (const kube::Resource* kind : {&kube::kPods, &names::kListeners}) {
    for (const auto& [key, object] : dump.Of(*kind)) {
      if (BelongsToArc(object) && Contains(file, key.name))
        return LogSource{key, IsController(object)};
    }
  }
  static const RE2 controller(
      R"(Reconciler error|[Ss]tarting manager|Starting Controller|controller-runtime|reflector\.go|)"
      R"([\t"](?:Autoscaling(?:RunnerSet|Listener)|EphemeralRunner(?:Set)?)(?:\t|","))");
  static const RE2 listener(R"(listener-app|Application returned an error|Starting listener|)"
                            R"(Getting next message|Failed to read config|ghalistener)");
  const bool of_listener = RE2::PartialMatch(text, listener) || Contains(file, "listener");
  if (RE2::PartialMatch(text, controller) || (!of_listener && Contains(file, "controller"))) {
    const std::vector<kube::Object> pods = ControllersOf(dump, kube::kPods);
    return LogSource{pods.empty() ? kube::Key{"", "controller"} : pods.front().key(), true};
  }
  if (!of_listener) return std::nullopt;
  std::vector<kube::Key> named;
  for (const auto& [key, object] : dump.Of(names::kListeners)) {
    if (dump.Of(names::kListeners).size() == 1 || Contains(text, key.name) ||
        Contains(text, Quote(scaleset::Listener(object).runner_set_name()))) {
      named.push_back(key);
    }
  }
  return named.size() == 1 ? std::optional(LogSource{named.front()}) : std::nullopt;
}

bool IsError(const sim::LogEntry& entry) {
  // Healthy controllers lose races all the time, and win the next try. They also log the failure of
  // a runner's pod, which the dump itself shows, and GitHub's refusal to remove a busy runner.
  static const RE2 routine(
      R"(the object has been modified|ephemeralrunners\.actions\.github\.com "[^"]*" not found|)"
      "runner container has failed|is still running a job");
  // A panic or a fatal error is logged with no level, and so are the lines of a runner or a script.
  static const RE2 alarming(
      R"((?i)^panic: |\b(?:err|error|failed|denied|deprecated|must not|read-only file system)\b)");
  if (!entry.level) return RE2::PartialMatch(entry.message, alarming);
  return entry.level == LogLevel::kError && !RE2::PartialMatch(entry.message, routine);
}

// A reconciler's own lines name its object only in a field. Worded as controller-runtime's are, an
// error is put down to that object and to no other.
std::string WithObject(const sim::LogEntry& entry) {
  for (const kube::Resource* kind :
       {&names::kScaleSets, &names::kListeners, &names::kRunnerSets, &names::kRunners}) {
    const Json& object = At(entry.fields, Lower(kind->kind));
    if (!Has(object, "name")) continue;
    return fmt::format("Reconciler error ({} {}/{}): {}", kind->kind, Text(object, "namespace"),
                       Text(object, "name"), entry.message);
  }
  return entry.message;
}

// Reads the lines of one pod, in order.
class PodLogReader {
 public:
  PodLogReader(const LogSource& source, ClusterDump& dump)
      : log_(dump.logs[source.pod]), newest_(dump.newest) {
    log_.of_controller = source.is_controller;
  }

  void Read(std::string_view line) {
    const std::size_t space = line.find(' ');
    std::optional<Time> stamp = ParseTime(line.substr(0, space));
    if (stamp) line.remove_prefix(std::min(space, line.size() - 1) + 1);
    sim::LogEntry entry = sim::ParseLogLine(line);
    if (!stamp) stamp = entry.time ? entry.time : KlogTime(line);
    if (stamp) {
      time_ = stamp;
      newest_ = std::max(newest_, *stamp);
    }
    if (IsError(entry)) {
      log_.errors.push_back({time_, WithObject(entry)});
      log_.ends_in_error = true;
      return;
    }
    if (entry.level == LogLevel::kInfo) log_.ends_in_error = false;
    if (entry.message == "Getting next message") log_.last_poll = time_;
    if (Contains(entry.message, "version doesn't match the build version"))
      log_.version_mismatches.push_back({time_, entry.message, std::move(entry.fields)});
  }

 private:
  // klog leaves out the year.
  std::optional<Time> KlogTime(std::string_view line) const {
    static const RE2 header(R"(^[IWEF](\d\d)(\d\d) ([\d:.]+) )");
    std::string month;
    std::string day;
    std::string clock;
    if (!RE2::PartialMatch(line, header, &month, &day, &clock)) return std::nullopt;
    const auto time = ParseTime(fmt::format(
        "{}-{}-{}T{}Z", FormatTime(time_.value_or(newest_)).substr(0, 4), month, day, clock));
    return time && *time < newest_ + 24h ? time : std::nullopt;
  }

  PodLog& log_;
  Time& newest_;
  // That of the last line to have one.
  std::optional<Time> time_;
};

}  // namespace

bool LooksLikeLog(std::string_view text) {
  static const RE2 log_line(
      R"(^(?:\[pod/|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|time=|[IWEF]\d{4} \d\d:|panic: |(?:debug|info|warn|error)\t|)"
      R"re(\{"(?:severity|level|time|ts)":))re");
  // With --tail, a log can begin in the middle of a stack trace.
  constexpr int kLinesToTry = 50;
  text = Trim(text);
  for (int i = 0; i < kLinesToTry && !text.empty(); ++i) {
    const std::string_view line = TakeLine(text);
    if (line.starts_with("apiVersion:") || line == "{") return false;
    if (RE2::PartialMatch(line, log_line)) return true;
  }
  return false;
}

void ReadLogs(std::string_view text, const std::string& file, ClusterDump& dump) {
  static const RE2 prefix(R"(\[pod/([^/\]]+)/([^/\]]+)\] ?)");
  const std::string_view whole = text;
  // By the pod and the container in a line's prefix. Null for lines that are not read.
  std::map<std::pair<std::string, std::string>, std::optional<PodLogReader>> readers;
  while (!text.empty()) {
    const std::string_view whole_line = TakeLine(text);
    if (Trim(whole_line).empty()) continue;
    re2::StringPiece line = whole_line;
    std::pair<std::string, std::string> name;
    const bool has_prefix = RE2::Consume(&line, prefix, &name.first, &name.second);
    // Among lines that have a prefix, one without it is kubectl's own.
    if (!has_prefix && !readers.empty() && !readers.contains(name)) continue;
    const auto [reader, is_first] = readers.try_emplace(name);
    if (is_first) {
      const auto source =
          has_prefix ? SourceNamed(dump, name.first, name.second) : GuessSource(dump, whole, file);
      if (source) reader->second.emplace(*source, dump);
      if (!source && !has_prefix) dump.unattributed_logs.push_back(file);
    }
    if (reader->second) reader->second->Read({line.data(), line.size()});
  }
}

}  // namespace arcsim::dump
