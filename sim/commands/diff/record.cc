#include "sim/commands/diff/record.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "sim/history/redact.h"

namespace arcsim::diff {
namespace {

constexpr int kRecordFormat = 1;
// It stands for the run's release, so that releases can share objects that differ in nothing else.
constexpr std::string_view kReleaseMark = "{arc}";

Json IdentityOf(const reports::ScenarioResult& run) {
  return {{"scenario", run.name}, {"variant", run.variant}, {"arc", run.arc}, {"seed", run.seed}};
}

Json WithReplaced(const Json& object, std::string_view from, std::string_view to) {
  Result<Json> replaced = ParseJson(ReplaceAll(Dump(object), from, to));
  return replaced.ok() ? *std::move(replaced) : object;
}

Result<RunSummary> ReadRun(const Json& line, const std::vector<Json>& objects) {
  RunSummary summary{.result = {.name = Text(line, "scenario"),
                                .variant = Text(line, "variant"),
                                .arc = Text(line, "arc"),
                                .seed = static_cast<std::uint64_t>(Int(line, "seed"))}};
  if (!IsOneOf(Text(line, "verdict"), {"passed", "failed"})) {
    return Status::Error("a run's `verdict` must be passed or failed");
  }
  if (Text(line, "verdict") == "failed") {
    summary.result.verdict = reports::Verdict::kFailed;
    summary.result.failures.push_back({.location = {.line = static_cast<int>(Int(line, "line"))}});
  }
  for (const auto& [name, numbers] : AsEntries(At(line, "objects"))) {
    for (const Json& number : AsItems(numbers)) {
      if (!number.is_number_integer() || AsInt(number) < 0 ||
          AsInt(number) >= std::ssize(objects)) {
        return Status::Error(fmt::format("no earlier line defines object {}", Dump(number)));
      }
      summary.objects[name].push_back(
          WithReplaced(objects[AsInt(number)], kReleaseMark, summary.result.arc));
    }
  }
  for (const std::string& name : ToStrings(At(line, "restless"))) summary.restless.insert(name);
  return summary;
}

}  // namespace

Record Record::Read(const std::string& path) {
  const Strings lines = Split(ReadFile(path), '\n');
  const Result<Json> header = ParseJson(lines.empty() ? "" : lines.front());
  if (!header.ok() || Int(*header, "diffRecord") != kRecordFormat) {
    throw InputError({path, 1}, "this is not a record that this arcsim's `diff --record` writes");
  }
  Record record;
  std::vector<Json> objects;
  for (int index = 1; index < std::ssize(lines); ++index) {
    if (Trim(lines[index]).empty()) continue;
    const Location place = {path, index + 1};
    const Result<Json> line = ParseJson(lines[index]);
    if (!line.ok()) throw InputError(place, line.status().message());
    if (Has(*line, "object")) {
      if (Int(*line, "number") != std::ssize(objects)) {
        throw InputError(place, fmt::format("object {} should come next", objects.size()));
      }
      objects.push_back(At(*line, "object"));
      continue;
    }
    Result<RunSummary> run = ReadRun(*line, objects);
    if (!run.ok()) throw InputError(place, run.status().message());
    record.runs_[Dump(IdentityOf(run->result))] = *run;
  }
  return record;
}

RunSummary Record::Reduce(RunSummary summary) {
  for (const std::string& name : summary.untouched_by_arc) summary.objects.erase(name);
  for (auto& [name, objects] : summary.objects) {
    for (Json& object : objects) object = sim::Redact(std::move(object));
    std::sort(objects.begin(), objects.end());
  }
  summary.writes.clear();
  summary.calls.clear();
  return summary;
}

void Record::Add(const RunSummary& summary) {
  runs_[Dump(IdentityOf(summary.result))] = Reduce(summary);
}

std::optional<RunSummary> Record::Find(const reports::ScenarioResult& run) const {
  const auto found = runs_.find(Dump(IdentityOf(run)));
  return found != runs_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Record::ToText() const {
  std::string text = Dump({{"diffRecord", kRecordFormat}}) + '\n';
  std::map<std::string, std::size_t> numbers;
  for (const auto& [identity, run] : runs_) {
    Json line = IdentityOf(run.result);
    line["verdict"] = Name(run.result.verdict);
    if (!run.result.failures.empty()) line["line"] = run.result.failures.front().location.line;
    if (!run.restless.empty()) line["restless"] = Strings(run.restless.begin(), run.restless.end());
    for (const auto& [name, objects] : run.objects) {
      for (const Json& object : objects) {
        const Json shared = WithReplaced(object, run.result.arc, kReleaseMark);
        const auto [entry, is_new] = numbers.emplace(Dump(shared), numbers.size());
        if (is_new) text += Dump({{"number", entry->second}, {"object", shared}}) + '\n';
        line["objects"][name].push_back(entry->second);
      }
    }
    text += Dump(line) + '\n';
  }
  return text;
}

}  // namespace arcsim::diff
