#include "sim/dump/read.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/listing.h"
#include "sim/dump/read_logs.h"
#include "sim/dump/read_objects.h"
#include "sim/history/redact.h"
#include "sim/workload/cell_formats.h"

namespace arcsim::dump {
namespace {

// With `2>&1`, or from a terminal, kubectl's own messages are among what it printed. This blanks
// them, so that the other lines keep their numbers, and keeps those that are errors.
void TakeOutKubectlMessages(std::string& text, Strings& errors) {
  static const RE2 error(R"((?:Error from server|error:|Unable to connect to the server:|)"
                         R"(The connection to the server ).*)");
  static const RE2 remark(R"((?:No resources found|Warning:|Defaulted container |Found \d+ pods|)"
                          R"([IWE]\d{4} [\d:.]+ +\d+ (?:memcache|request|warnings|gcp)\.go|)"
                          R"((?:\$ )?kubectl (?:get|logs) |```).*)");
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    const re2::StringPiece line(&text[begin], end - begin);
    if (text[begin] != ' ') {
      const bool is_error = RE2::FullMatch(line, error);
      if (is_error) errors.push_back(sim::RedactText(std::string(line)));
      if (is_error || RE2::FullMatch(line, remark))
        text.replace(begin, line.size(), line.size(), ' ');
    }
    begin = end + 1;
  }
}

void NoteNewestIn(const Json& value, Time& newest) {
  for (const Json& item : AsItems(value)) NoteNewestIn(item, newest);
  for (const auto& [key, member] : AsEntries(value)) {
    if (member.is_structured()) {
      NoteNewestIn(member, newest);
    } else if (IsOneOf(key,
                       {"lastTransitionTime", "lastHeartbeatTime", "startedAt", "finishedAt"})) {
      newest = std::max(newest, ParseTime(AsText(member)).value_or(newest));
    }
  }
}

Time NewestTimeOf(const ClusterDump& dump) {
  Time newest;
  for (const auto& [kind, objects] : dump.objects) {
    for (const auto& [key, object] : objects) {
      newest = std::max({newest, object.created(), DeletionBegan(object).value_or(newest),
                         ParseTime(Text(object.json(), "lastTimestamp")).value_or(newest)});
      NoteNewestIn(object.status(), newest);
    }
  }
  return newest;
}

void RequireArc(const ClusterDump& dump, const Strings& files) {
  bool found = false;
  for (const auto& [kind, objects] : dump.objects) {
    for (const auto& [key, object] : objects) {
      if (!BelongsToArc(object)) continue;
      if (Has(object.metadata(), "creationTimestamp") || Has(object.json(), "status")) return;
      found = true;
    }
  }
  if (found) {
    throw InputError({Join(files, ", ")},
                     "its objects have no creationTimestamp or status, so they were not read from "
                     "a cluster; `arcsim check` takes manifests");
  }
  if (!BindingsWithoutScaleSet(dump).empty()) return;
  throw InputError(
      {Join(files, ", ")},
      fmt::format("there is no object of ARC here{}; `arcsim diagnose --help` gives the kubectl "
                  "command that collects them",
                  dump.kubectl_errors.empty()
                      ? ""
                      : ", and kubectl said " + Quote(dump.kubectl_errors.front())));
}

}  // namespace

ClusterDump ReadDump(std::vector<InputFile> files, std::string_view command) {
  ClusterDump dump;
  std::vector<Listing> listings;
  Strings names;
  for (InputFile& file : files) {
    names.push_back(file.name);
    Result<std::string> text = sim::DecodeText(file.bytes);
    if (!text.ok()) throw InputError({file.name}, "is not UTF-8 or UTF-16 text");
    file.bytes = *std::move(text);
    Strings errors;
    TakeOutKubectlMessages(file.bytes, errors);
    dump.kubectl_errors.insert(dump.kubectl_errors.end(), errors.begin(), errors.end());
    file.is_log = file.is_log || LooksLikeLog(file.bytes);
    if (file.is_log) continue;
    std::ranges::move(ReadListings(file.bytes, file.name, command), std::back_inserter(listings));
    file.bytes = std::string();
  }
  for (const Listing& listing : listings) {
    for (const kube::Object& object : listing.objects)
      dump.objects[object.kind()].insert_or_assign(object.key(), object);
  }
  dump.newest = NewestTimeOf(dump);
  dump.coverage = CoverageOf(listings, dump.kubectl_errors);
  dump.coverage.taken = dump.newest;
  RequireArc(dump, names);
  for (const InputFile& file : files) {
    if (file.is_log) ReadLogs(file.bytes, file.name, dump);
  }
  return dump;
}

}  // namespace arcsim::dump
