#include "reports/calibration.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"
#include "reports/text_table.h"

namespace arcsim::reports {
namespace {

constexpr int kCalibrationFormat = 1;

using TimingSource = CalibratedTiming::Source;

// Both are in the order of their enums.
constexpr std::array<std::string_view, 4> kSourceNames = {"measured", "fitted", "scenario",
                                                          "default"};
constexpr std::array<std::string_view, 5> kCauseWords = {
    "found an idle runner", "waited for a new runner", "waited while other runners were made",
    "waited for a new node or an image", "waited at maxRunners or for room on the nodes"};

std::string_view WordsFor(WaitCause cause) {
  return kCauseWords.at(static_cast<std::size_t>(cause));
}

struct WordedCaveat {
  std::string_view code;
  std::string message;
};

WordedCaveat Word(const Caveat& caveat) {
  using enum Caveat::Code;
  const auto& [code, subject, count, limit] = caveat;
  switch (code) {
    case kJobsNeverStart:
      return {"jobs-never-start",
              fmt::format("{} jobs never start in the scenario, and are left out. They run on {}. "
                          "Install their scale sets, or select others with `withLabels`.",
                          count, subject)};
    case kHistoryExceedsLimit:
      return {"history-exceeds-limit",
              fmt::format("{} ran {} jobs at once in the history, but its maxRunners here is {}. "
                          "No timing is fitted to waits at a limit. Give the scenario the values "
                          "that the history had.",
                          subject, count, limit)};
    case kLimitNotInScenario:
      return {"limit-not-in-scenario",
              fmt::format("{} never ran more than {} jobs at once in the history, and {} jobs "
                          "queued behind those, but the scenario runs more. That is maxRunners, a "
                          "quota or full nodes, and not a timing, so those jobs are not fitted. "
                          "Give the scenario that limit.",
                          subject, limit, count)};
    case kNodesDoNotScale:
      return {
          "nodes-do-not-scale",
          fmt::format("The scenario never adds a node. {} are inside the fitted timings; "
                      "describe the nodes under `cluster.nodes`, and the runners' requests.",
                      count > 0 ? fmt::format("The dump shows waits for {} new ones, which", count)
                                : "If your cluster does, the waits for them")};
    case kFewNodeWaits:
      return {
          "few-node-waits",
          "Too few of the fitted jobs waited for a new node, so how long that takes is not known."};
    case kFewNewRunners:
      return {"few-new-runners",
              "Too few of the fitted jobs waited for a new runner, so how long that takes is not "
              "known. Do not trust these timings for a lower minRunners."};
    case kSteepTail:
      return {"steep-tail",
              "About one job in twenty waited far longer than the others, so a few such jobs more "
              "or fewer move the p95 a long way, on any day. Use many seeds in `arcsim bench`."};
    case kTooLong:
      return {"too-long",
              fmt::format("The fitted {} is longer than that stage is likely to take. It may stand "
                          "for something that the scenario lacks: check minRunners, maxRunners "
                          "and the nodes.",
                          subject)};
    case kTooWide:
      return {"too-wide",
              fmt::format("The fitted {} varies more than that stage is likely to. Some jobs may "
                          "have waited for what the scenario lacks, such as new nodes, a limit or "
                          "an outage, and their waits are now inside it.",
                          subject)};
    case kAtZero:
      return {"at-zero",
              fmt::format("The fitted {} is next to nothing, so the rest of the scenario is "
                          "already as slow as the history. Check minRunners, the limits and the "
                          "timings that are not known.",
                          subject)};
    case kFewJobs:
      return {"few-jobs",
              fmt::format("With only {} jobs to check on, chance alone can move a p95 by more than "
                          "15%. A history of 500 jobs or more is better.",
                          count)};
    case kFewSamples:
      return {"few-samples",
              fmt::format("The dump has few samples of {}, so the p95 is rough. Several dumps, "
                          "taken in different hours, can be given together.",
                          subject)};
    case kDumpHasNoEvents:
      return {"dump-has-no-events",
              "The dump has no Events of runner pods, so it shows no image pulls, and nothing of "
              "the pods that have ended."};
    case kDumpShowsNothing:
      return {"dump-shows-nothing",
              "The dump shows too few runner pods starting to measure any stage. Take it in a "
              "busy hour, since Events are kept for only that long."};
  }
  return {};
}

// A paragraph as YAML comments.
std::string AsComment(std::string_view text) {
  constexpr std::size_t kWidth = 100;
  std::string lines;
  std::string line = "#";
  for (const std::string& word : Split(ReplaceAll(Printable(text), "\n", " "), ' ')) {
    if (line.size() + word.size() >= kWidth) lines += std::exchange(line, "#  ") + '\n';
    line += " " + word;
  }
  return lines + line + '\n';
}

std::string ShowDelay(const Json& delay) {
  if (!delay.is_object()) return delay.is_string() ? AsText(delay) : Dump(delay);
  Strings parts;
  for (const char* key : {"median", "p95", "min", "max", "mean"}) {
    if (Has(delay, key)) parts.push_back(fmt::format("{}: {}", key, ShowDelay(At(delay, key))));
  }
  return "{" + Join(parts, ", ") + "}";
}

std::string TimingsBlock(const Calibration& calibration) {
  std::vector<Strings> rows;
  Strings defaults;
  for (const CalibratedTiming& timing : calibration.timings) {
    std::string origin = "# not known: as in the scenario";
    if (timing.source == TimingSource::kMeasured)
      origin = fmt::format("# measured: {} in the dump{}", timing.samples,
                           timing.is_too_short ? ", which shows only that it is under 1s" : "");
    if (timing.source == TimingSource::kFitted)
      origin = fmt::format("# fitted: {} jobs that {}", timing.samples, WordsFor(timing.cause));
    if (timing.source == TimingSource::kDefault) {
      defaults.push_back(timing.name);
    } else {
      rows.push_back({fmt::format("{}: {}", timing.name, ShowDelay(timing.value)), origin});
    }
  }
  return (rows.empty() ? "timings: {}\n"
                       : "timings:\n" + Join(AlignColumns(rows, 2), "\n") + '\n') +
         (defaults.empty() ? ""
                           : AsComment(fmt::format("Not known, and left at their defaults: {}.",
                                                   Join(defaults, ", "))));
}

std::string HeldOutTable(const Calibration& calibration) {
  std::vector<Strings> rows = {{"", "jobs", "p50", "p95"}};
  const auto add = [&](std::string label, std::size_t jobs, RecordedWaits::Percentiles waits) {
    rows.push_back({std::move(label), std::to_string(jobs), fmt::format("{:.1f}s", waits.p50),
                    fmt::format("{:.1f}s", waits.p95)});
  };
  const RecordedWaits& all = calibration.after;
  add("recorded", all.jobs, all.recorded);
  add("simulated with these timings", all.jobs, all.simulated);
  add("simulated with the scenario's", calibration.before.jobs, calibration.before.simulated);
  Strings misses = Calibration::IsClose(all) ? Strings() : Strings{"all jobs"};
  for (const auto& [name, waits] : calibration.after_by_scale_set) {
    if (calibration.after_by_scale_set.size() == 1) break;
    add(name + ", recorded", waits.jobs, waits.recorded);
    add(name + ", simulated", waits.jobs, waits.simulated);
    if (!Calibration::IsClose(waits)) misses.push_back(name);
  }
  std::string text = AsComment(fmt::format("The fit saw the first {} jobs. The waits of the rest:",
                                           calibration.fitted_jobs));
  for (const std::string& line : AlignColumns(rows, 1)) text += "# " + line + '\n';
  if (misses.empty())
    return text + "# Both figures are within 15%, or a second, of the recorded.\n";
  return text + AsComment(fmt::format(
                    "Warning: these timings miss the recorded waits by more than 15% for {}.{}",
                    Join(misses, ", "),
                    calibration.after_by_scale_set.size() > 1
                        ? " Timings are the same for every scale set; calibrate one that differs "
                          "by itself, with `withLabels`."
                        : ""));
}

std::string WhatCannotBeToldApart(const Calibration& calibration) {
  std::string text;
  for (const CalibratedTiming& timing : calibration.timings) {
    if (timing.stands_in_for.empty()) continue;
    const bool hides_assign = std::ranges::count(timing.stands_in_for, "assign") > 0;
    text += AsComment(fmt::format(
        "The data cannot tell {} apart from {}: only their sum is fitted.{}", timing.name,
        Join(timing.stands_in_for, ", "),
        hides_assign ? " An idle runner saves all of it but assign, so what minRunners would gain "
                       "is not known."
                     : ""));
  }
  if (!text.empty() && !calibration.has_dump)
    text += "# A dump of runner pods, nodes and Events would measure several of them.\n";
  return text;
}

}  // namespace

std::string ShowCalibration(const Calibration& calibration) {
  std::string text = AsComment("Timings for: " + calibration.name) + TimingsBlock(calibration) +
                     '\n' + HeldOutTable(calibration) + '\n' + WhatCannotBeToldApart(calibration);
  for (const Caveat& caveat : calibration.caveats)
    text += AsComment("Warning: " + Word(caveat).message);
  for (const std::string& note : calibration.notes) text += AsComment("Note: " + note);
  return text;
}

Json ToJson(const Calibration& calibration) {
  Json json = {{"format", kCalibrationFormat},
               {"file", calibration.file},
               {"name", calibration.name},
               {"timings", Json::object()},
               {"fittedJobs", calibration.fitted_jobs},
               {"before", ToJson(calibration.before)},
               {"heldOut", ToJson(calibration.after)},
               {"close", Calibration::IsClose(calibration.after)},
               {"warnings", Json::array()},
               {"notes", calibration.notes}};
  for (const CalibratedTiming& timing : calibration.timings) {
    if (timing.source != TimingSource::kDefault) json["timings"][timing.name] = timing.value;
    json["sources"][timing.name] = {
        {"source", kSourceNames.at(static_cast<std::size_t>(timing.source))},
        {"samples", timing.samples},
        {"standsInFor", timing.stands_in_for}};
  }
  for (const auto& [name, waits] : calibration.after_by_scale_set)
    json["scaleSets"][name] = ToJson(waits);
  for (const Caveat& caveat : calibration.caveats) {
    const WordedCaveat worded = Word(caveat);
    json["warnings"].push_back(
        {{"code", worded.code}, {"subject", caveat.subject}, {"message", worded.message}});
  }
  return json;
}

}  // namespace arcsim::reports
