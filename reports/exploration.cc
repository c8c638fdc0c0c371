#include "reports/exploration.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reports/counted.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

constexpr int kExplorationFormat = 1;

using ExploredFailures = std::vector<ExploredFailure>;

constexpr auto kFailureLists =
    std::to_array<std::pair<const char*, ExploredFailures Exploration::*>>(
        {{"failures", &Exploration::failures},
         {"unconfirmed", &Exploration::unconfirmed},
         {"internalErrors", &Exploration::internal_errors}});

Json ExploredFailureJson(const ExploredFailure& failure) {
  Json json = {{"signature", failure.signature},
               {"firstRun", failure.first_run},
               {"runs", failure.runs},
               {"step", failure.step},
               {"description", failure.description},
               {"faults", failure.faults},
               {"scenario", failure.scenario}};
  if (failure.recurred)
    json.update({{"recurred", *failure.recurred}, {"replays", failure.replays}});
  return json;
}

ExploredFailure ExploredFailureOf(const Json& json) {
  ExploredFailure failure{.signature = ToStrings(At(json, "signature")),
                          .first_run = static_cast<std::size_t>(Int(json, "firstRun")),
                          .runs = static_cast<std::size_t>(Int(json, "runs")),
                          .step = Text(json, "step"),
                          .description = Text(json, "description"),
                          .faults = ToStrings(At(json, "faults")),
                          .replays = static_cast<int>(Int(json, "replays")),
                          .scenario = Text(json, "scenario")};
  if (Has(json, "recurred")) failure.recurred = static_cast<int>(Int(json, "recurred"));
  return failure;
}

// One machine shrinks the first run that failed in each way, so that is the one to keep.
void AddFailure(ExploredFailures& failures, const ExploredFailure& added) {
  const auto same = std::ranges::find(failures, added.signature, &ExploredFailure::signature);
  if (added.signature.empty() || same == failures.end()) return failures.push_back(added);
  const std::size_t runs = same->runs + added.runs;
  if (added.first_run < same->first_run) *same = added;
  same->runs = runs;
}

}  // namespace

Exploration Exploration::FromJson(const Json& json) {
  Exploration exploration{.name = Text(json, "name"),
                          .runs = static_cast<std::size_t>(Int(json, "runs")),
                          .inconclusive = static_cast<std::size_t>(Int(json, "inconclusiveRuns")),
                          .interrupted = Flag(json, "interrupted")};
  for (const auto& [key, list] : kFailureLists) {
    for (const Json& failure : Items(json, key))
      (exploration.*list).push_back(ExploredFailureOf(failure));
  }
  return exploration;
}

Json Exploration::ToJson() const {
  Json json = {{"format", kExplorationFormat},
               {"name", name},
               {"runs", runs},
               {"inconclusiveRuns", inconclusive},
               {"interrupted", interrupted}};
  for (const auto& [key, list] : kFailureLists) {
    json[key] = Json::array();
    for (const ExploredFailure& failure : this->*list)
      json[key].push_back(ExploredFailureJson(failure));
  }
  return json;
}

void Exploration::Add(const Exploration& other) {
  runs += other.runs;
  inconclusive += other.inconclusive;
  interrupted = interrupted || other.interrupted;
  for (const auto& [key, list] : kFailureLists) {
    for (const ExploredFailure& failure : other.*list) AddFailure(this->*list, failure);
    std::ranges::sort(this->*list, {}, &ExploredFailure::first_run);
  }
}

std::string ShowExploredFailure(const std::string& title, const ExploredFailure& failure) {
  if (failure.signature.empty())
    return fmt::format("{}\n  {}\n", Printable(title), Printable(failure.description));
  const std::string recurrence = failure.recurred ? fmt::format("; it recurred in {} of {} replays",
                                                                *failure.recurred, failure.replays)
                                                  : "";
  std::string text = fmt::format("{} ({}{})\n  does not hold: {}\n  {}\n", Printable(title),
                                 Counted(failure.runs, "run"), recurrence, Printable(failure.step),
                                 Printable(failure.description));
  for (const std::string& fault : failure.faults)
    text += fmt::format("  fault: {}\n", Printable(fault));
  return text;
}

std::string ShowSummary(const Exploration& exploration) {
  std::string text =
      fmt::format("{} runs; causes of failure: {}", exploration.runs, exploration.failures.size());
  if (exploration.inconclusive > 0)
    text += fmt::format("; runs that could not do one of the scenario's steps: {}",
                        exploration.inconclusive);
  return text +
         (exploration.interrupted ? "\ninterrupted, so what was found may not be shrunk\n" : "\n");
}

}  // namespace arcsim::reports
