#include "reports/run_account.h"

#include <map>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

constexpr std::size_t kMostListed = 8;
constexpr std::size_t kMostStepsOrFindings = 40;
// The pods of further namespaces share one list.
constexpr std::size_t kMostNamespaces = 4;

struct AccountLine {
  std::string text;
  // Whether it is kept in preference to the others when there are too many.
  bool notable = false;
};
using AccountLines = std::vector<AccountLine>;

std::string ShowMoment(Duration time) {
  return FormatDuration(std::chrono::round<std::chrono::milliseconds>(std::max(time, Duration{})));
}

std::string ShowShortList(const std::string& heading, const AccountLines& lines, std::size_t most) {
  if (lines.empty()) return "";
  std::size_t notable =
      std::min<std::size_t>(most, std::ranges::count(lines, true, &AccountLine::notable));
  std::size_t ordinary = most - notable;
  std::string text = fmt::format("    {}:\n", Printable(heading));
  for (const AccountLine& line : lines) {
    std::size_t& room = line.notable ? notable : ordinary;
    if (room == 0) continue;
    --room;
    text += fmt::format("      {}\n", Printable(line.text));
  }
  return lines.size() > most ? text + fmt::format("      and {} more\n", lines.size() - most)
                             : text;
}

// As in "queued 0s, running 5s, ended 1m5s (succeeded)".
std::string ShowPhases(const Track& track, Time began) {
  Strings parts;
  for (const Track::Phase& phase : track.phases) {
    const bool is_among_last = track.phases.size() - (&phase - track.phases.data()) < kMostListed;
    if (parts.empty() || is_among_last)
      parts.push_back(fmt::format("{} {}", phase.state, ShowMoment(phase.from - began)));
  }
  if (track.ended) parts.push_back("ended " + ShowMoment(*track.ended - began));
  return Join(parts, ", ") + (track.remark.empty() ? "" : fmt::format(" ({})", track.remark));
}

std::string ShowStepsAndFaults(const Timeline& timeline) {
  AccountLines steps;
  for (const Track& step : timeline.steps) {
    steps.push_back(
        {fmt::format("{}: {}", ShowMoment(step.phases.front().from - timeline.began), step.name),
         &step == &timeline.steps.back()});
  }
  AccountLines faults;
  for (const Track& fault : timeline.faults)
    faults.push_back({fmt::format("{}: {}", fault.name, ShowPhases(fault, timeline.began))});
  AccountLines strikes;
  for (const Marks::Mark& strike : timeline.strikes.kept)
    strikes.push_back(
        {fmt::format("{}: {}", ShowMoment(strike.time - timeline.began), strike.text)});
  return ShowShortList("steps", steps, kMostStepsOrFindings) +
         ShowShortList("faults", faults, kMostListed) +
         ShowShortList(
             fmt::format("strikes of faults ({})", strikes.size() + timeline.strikes.left_out),
             strikes, kMostListed);
}

std::string ShowJobHistories(const Timeline& timeline) {
  AccountLines lines;
  std::map<std::string, std::size_t> counts;
  for (const Track& job : timeline.jobs) {
    // The remark of a job that ended is its result, and then any cause.
    const std::string state =
        job.ended ? job.remark.substr(0, job.remark.find(':')) : job.phases.back().state;
    ++counts[state];
    lines.push_back({fmt::format("{} [{}]{}: {}", job.name, job.group,
                                 job.runner.empty() ? "" : " on " + job.runner,
                                 ShowPhases(job, timeline.began)),
                     state != "succeeded"});
  }
  Strings totals;
  for (const auto& [state, count] : counts) totals.push_back(fmt::format("{} {}", count, state));
  return ShowShortList(fmt::format("jobs ({})", Join(totals, ", ")), lines, kMostListed);
}

std::string ShowHistoriesByGroup(const std::map<std::string, AccountLines>& groups) {
  std::string text;
  for (const auto& [group, lines] : groups)
    text += ShowShortList(fmt::format("{} ({})", group, lines.size()), lines, kMostListed);
  return text;
}

std::string ShowObjectHistories(const Timeline& timeline, const StringMap& kinds) {
  std::map<std::string, AccountLines> by_kind;
  for (const ObjectHistory& object : timeline.objects) {
    if (!kinds.contains(object.kind) || object.revisions.empty()) continue;
    const Revision& last = object.revisions.back();
    const bool removed = last.change == "removed";
    by_kind[object.kind].push_back(
        {fmt::format("{}{}{}: created {}{}", object.ns, object.ns.empty() ? "" : "/", object.name,
                     ShowMoment(object.revisions.front().time - timeline.began),
                     removed ? ", removed " + ShowMoment(last.time - timeline.began) : ""),
         !removed});
  }
  return ShowHistoriesByGroup(by_kind);
}

std::string ShowPodHistories(const Timeline& timeline) {
  std::map<std::string, AccountLines> by_namespace;
  for (const Track& pod : timeline.pods) {
    const std::string group = "pods in " + pod.group;
    const bool has_own_list = by_namespace.size() < kMostNamespaces || by_namespace.contains(group);
    by_namespace[has_own_list ? group : "pods in other namespaces"].push_back(
        {fmt::format("{}{}: {}", has_own_list ? "" : pod.group + "/", pod.name,
                     ShowPhases(pod, timeline.began)),
         !pod.remark.empty()});
  }
  return ShowHistoriesByGroup(by_namespace);
}

}  // namespace

std::string ShowFindingHistory(const std::vector<SeenFinding>& history) {
  if (history.empty()) return "    findings over the run: none\n";
  AccountLines lines;
  std::map<std::string, std::size_t> of_id;
  for (const auto& [finding, first, last, ended] : history) {
    const bool is_first_of_id = ++of_id[finding.id] == 1;
    lines.push_back({fmt::format("{}, first at {}, last at {} ({})\n{}", finding.Heading(),
                                 ShowMoment(first), ShowMoment(last),
                                 ended ? "ended" : "still there at the end", finding.Message()),
                     is_first_of_id || !ended});
  }
  return ShowShortList("findings over the run", lines, kMostStepsOrFindings);
}

std::string ShowRunAccount(const Timeline& timeline, const StringMap& kinds) {
  return ShowStepsAndFaults(timeline) + ShowJobHistories(timeline) +
         ShowObjectHistories(timeline, kinds) + ShowPodHistories(timeline);
}

}  // namespace arcsim::reports
