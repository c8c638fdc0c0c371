#include "sim/workload/workload.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "sim/input/keys.h"
#include "sim/workload/daily_curve.h"
#include "sim/workload/job_history.h"

namespace arcsim::sim {
namespace {

constexpr std::int64_t kNoCount = std::numeric_limits<std::int64_t>::max();

Strings JobResults() { return {"succeeded", "failed"}; }
Strings DateOrders() { return {"dayFirst", "monthFirst"}; }

Keys GeneratedJobKeys() {
  const Json text = schema::Type("string");
  return {{"runsOn", schema::Ref("texts")},
          {"count", schema::IntegerFrom(1)},
          {"duration", schema::Ref("delay")},
          {"every", schema::Ref("delay")},
          {"rate", schema::WithExamples(text, {"2/s", "30/m"})},
          {"daily", schema::Described(schema::Type("object"),
                                      "Rates by time since midnight, as {9h: 120/h, 18h: 10/h}.")},
          // A step that has it is a replay. It is listed so that a misspelling gets a suggestion.
          {"trace", schema::Described(text, "A job history as CSV or as GitHub's JSON.")},
          {"for", schema::Ref("duration")},
          {"repository", text},
          {"container", schema::Described(schema::Type(Strings{"boolean", "string", "object"}),
                                          "true, false, an image, or {image, credentials}.")},
          {"result", schema::Enum(JobResults())}};
}

Keys ReplayedJobKeys() {
  const Keys generated = GeneratedJobKeys();
  const auto shared = [&](std::string_view name) {
    return *std::ranges::find(generated, name, &Key::name);
  };
  return {shared("trace"),
          {"dates", schema::Enum(DateOrders())},
          {"withLabels", schema::Ref("texts")},
          shared("runsOn"),
          shared("count"),
          shared("duration"),
          shared("for"),
          shared("repository"),
          shared("container")};
}

// What a step says of every job.
struct JobTemplate {
  github::JobSpec Draw(Random& random) const {
    github::JobSpec job = spec;
    job.duration = duration.Sample(random);
    return job;
  }

  github::JobSpec spec;
  Delay duration = 1min;
};

Strings ReadLabels(const std::optional<Node>& node) {
  Strings labels;
  if (!node) return labels;
  for (const Node& label : node->OneOrMore()) labels.push_back(label.ToText());
  return labels;
}

void ReadJobContainer(const Node& node, github::JobSpec& job) {
  job.has_container = !node.json().is_boolean() || node.ToFlag();
  if (node.json().is_boolean()) return;
  if (!node.json().is_object()) {
    job.container.image = node.ToText();
    return;
  }
  node.AllowOnly({"image", "credentials"});
  job.container.image = node.TextOr("image", job.container.image);
  if (const auto credentials = node.Find("credentials"))
    job.container.has_credentials = credentials->ToFlag();
}

JobTemplate ReadJobTemplate(const Node& node) {
  JobTemplate job{.spec = {.runs_on = ReadLabels(node.Find("runsOn")),
                           .repository = node.TextOr("repository")}};
  const Strings parts = Split(job.spec.repository, '/');
  if (!parts.empty() && (parts.size() != 2 || parts[0].empty() || parts[1].empty())) {
    node.Require("repository").FailAsNot("OWNER/NAME");
  }
  if (const auto container = node.Find("container")) ReadJobContainer(*container, job.spec);
  const std::optional<Node> result = node.Find("result");
  job.spec.fails = result && result->ToChoice(JobResults(), "result") == "failed";
  if (const auto duration = node.Find("duration")) job.duration = duration->ToDelay();
  return job;
}

// Reads `count` and `for` over these defaults.
Workload ReadCountAndLength(const Node& node, std::int64_t count, Duration lasts) {
  const std::optional<Node> written = node.Find("count");
  return {.count = written ? written->ToInt(1, kMostJobs) : count,
          .lasts = node.FindDuration("for").value_or(lasts)};
}

// The mean gap of a rate such as 2/s, 30/m or 5/10m. A rate of 0 has none.
std::optional<Duration> ReadRate(const Node& node) {
  if (node.json() == 0) return std::nullopt;
  const Strings parts = Split(AsText(node.json()), '/');
  if (parts.size() == 2) {
    const std::optional<double> jobs = ParseDouble(parts[0]);
    const std::optional<Duration> per =
        ParseDuration(parts[1]) ? ParseDuration(parts[1]) : ParseDuration("1" + parts[1]);
    if (per && jobs == 0) return std::nullopt;
    if (jobs && per && *jobs > 0 && *per > Duration{}) {
      const double gap = ToSeconds(*per) / *jobs;
      if (gap >= 1e-6) return FromSeconds(gap);
      node.Fail(fmt::format("the rate {} is too large: the most is 1000000/s",
                            Quote(AsText(node.json()))));
    }
  }
  node.FailAsNot("a rate such as 2/s, 30/m or 100/h");
}

DailyCurve ReadDailyCurve(const Node& node) {
  std::vector<DailyCurve::Point> points;
  for (const Node& entry : node.Entries()) {
    const std::optional<Duration> time = ParseDuration(entry.key());
    if (!time || *time >= 24h) {
      entry.Fail(fmt::format("{} must be a time since midnight, such as 0h, 9h or 17h30m",
                             Quote(entry.key())));
    }
    if (!points.empty() && *time <= points.back().time_of_day)
      entry.Fail("the times of `daily` must rise");
    const std::optional<Duration> gap = ReadRate(entry);
    points.push_back({*time, gap ? 1 / ToSeconds(*gap) : 0});
  }
  if (std::ranges::none_of(points, [](const auto& point) { return point.per_second > 0; })) {
    node.Fail("`daily` needs a rate above 0, as in {6h: 0/h, 10h: 120/h, 18h: 30/h}");
  }
  return DailyCurve(std::move(points));
}

Workload ReadBurst(const Node& node) {
  if (const auto lasts = node.Find("for"))
    lasts->Fail("`for` needs `every`, `rate`, `daily` or `trace`");
  Workload workload = ReadCountAndLength(node, 1, kLongestRun);
  workload.gap = [](std::int64_t, Duration, Random&) { return std::nullopt; };
  workload.expected_count = workload.count;
  return workload;
}

Workload ReadStream(const Node& node, const Node& pace) {
  if (!node.Find("count") && !node.Find("for"))
    pace.Fail(fmt::format("`{}` needs `count` or `for`", pace.key()));
  const bool poisson = pace.key() == "rate";
  const Delay gap =
      poisson ? Delay::Exponential(ReadRate(pace).value_or(Duration{})) : pace.ToDelay();
  if (gap.Mean() < 1us) pace.FailAsNot("more than 0");
  Workload workload = ReadCountAndLength(node, kNoCount, kLongestRun);
  workload.gap = [gap, poisson](std::int64_t index, Duration, Random& random) {
    return index > 0 || poisson ? std::optional(gap.Sample(random)) : std::nullopt;
  };
  workload.expected_count = std::min(workload.count, workload.lasts / gap.Mean() + 1);
  return workload;
}

Workload ReadDaily(const Node& node, const Node& daily) {
  const DailyCurve curve = ReadDailyCurve(daily);
  Workload workload = ReadCountAndLength(node, kNoCount, node.Find("count") ? kLongestRun : 24h);
  workload.gap = [curve](std::int64_t, Duration elapsed, Random& random) {
    return curve.NextGap(elapsed, random);
  };
  workload.expected_count =
      std::min(workload.count, static_cast<std::int64_t>(curve.ArrivalsUntil(workload.lasts)) + 1);
  return workload;
}

Workload ReadArrivals(const Node& node) {
  const Strings paces = {"every", "rate", "daily"};
  if (std::ranges::none_of(paces,
                           [&](const std::string& key) { return node.Find(key).has_value(); })) {
    return ReadBurst(node);
  }
  const Node pace = node.RequireOneOf(paces);
  return pace.key() == "daily" ? ReadDaily(node, pace) : ReadStream(node, pace);
}

std::optional<DateOrder> ReadDateOrder(const std::optional<Node>& dates) {
  if (!dates) return std::nullopt;
  const bool day_first = dates->ToChoice(DateOrders(), "order") == "dayFirst";
  return day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

// Applies `withLabels`, `for` and `count`. It is an error if no job remains.
void SelectJobsToReplay(std::vector<PastJob>& jobs, const Node& node, const Workload& bounds) {
  if (jobs.empty()) {
    node.Fail(
        "no job in the file ever ran: each was skipped, is from an earlier attempt, or has an "
        "empty runner_name and runner_id");
  }
  for (const std::string& wanted : ReadLabels(node.Find("withLabels"))) {
    std::erase_if(jobs, [&](const PastJob& job) {
      return std::ranges::none_of(job.labels, std::bind_front(EqualIgnoringCase, wanted));
    });
  }
  if (jobs.empty()) node.Fail("no job in the file has all of `withLabels`");
  const Time end = jobs.front().queued + bounds.lasts;
  if (!node.Find("for") && !node.Find("count") && jobs.back().queued >= end) {
    node.Fail(fmt::format(
        "the jobs on lines {} and {} of the file are more than {} apart; `for` replays a part",
        jobs.front().line, jobs.back().line, FormatDuration(kLongestRun)));
  }
  std::erase_if(jobs, [&](const PastJob& job) { return job.queued >= end; });
  if (std::ssize(jobs) > bounds.count) jobs.resize(bounds.count);
  if (jobs.empty()) node.Require("for").FailAsNot("more than 0");
}

}  // namespace

Json WorkloadSchema() {
  Keys keys = GeneratedJobKeys();
  std::ranges::move(ReplayedJobKeys(), std::back_inserter(keys));
  return schema::Map(keys);
}

Workload ReadWorkload(const Node& node) {
  node.AllowOnly(NamesOf(GeneratedJobKeys()));
  node.Require("runsOn");
  const JobTemplate job = ReadJobTemplate(node);
  Workload workload = ReadArrivals(node);
  workload.job = [job](std::int64_t, Random& random) { return job.Draw(random); };
  workload.mean_duration = job.duration.Mean();
  return workload;
}

Workload ReadReplay(const Node& node, const std::filesystem::path& history) {
  node.AllowOnly(NamesOf(ReplayedJobKeys()));
  const JobTemplate common = ReadJobTemplate(node);
  Workload workload = ReadCountAndLength(node, kNoCount, kLongestRun);
  JobHistory past =
      ParseJobHistory(ReadFile(history), history.string(), ReadDateOrder(node.Find("dates")));
  SelectJobsToReplay(past.jobs, node, workload);

  double seconds = 0;
  std::size_t without_duration = 0;
  for (const PastJob& job : past.jobs) {
    if (job.labels.empty() && common.spec.runs_on.empty()) {
      throw InputError({history.string(), job.line},
                       "this job has no labels, and the step has no `runsOn` for it");
    }
    seconds += ToSeconds(job.duration.value_or(common.duration.Mean()));
    without_duration += job.duration ? 0 : 1;
  }
  if (without_duration == past.jobs.size() && !node.Find("duration")) {
    node.Fail(
        "no job in the file has a duration, or a start and an end, and the step has no `duration`");
  }
  if (without_duration > 0 && !node.Find("duration")) {
    workload.notes.push_back(
        fmt::format("jobs with no duration in the file take 1m: {}", without_duration));
  }
  if (past.never_ran > 0) {
    workload.notes.push_back(
        fmt::format("jobs in the file that never ran are left out: {}", past.never_ran));
  }

  const auto jobs = std::make_shared<const std::vector<PastJob>>(std::move(past.jobs));
  workload.history = jobs;
  workload.count = workload.expected_count = std::ssize(*jobs);
  workload.mean_duration = FromSeconds(seconds / static_cast<double>(jobs->size()));
  workload.gap = [jobs](std::int64_t index, Duration elapsed, Random&) {
    const Duration gap = jobs->at(index).queued - jobs->front().queued - elapsed;
    return gap > Duration{} ? std::optional(gap) : std::nullopt;
  };
  workload.job = [jobs, common](std::int64_t index, Random& random) {
    const PastJob& past_job = jobs->at(index);
    github::JobSpec job = common.Draw(random);
    if (job.runs_on.empty()) job.runs_on = past_job.labels;
    job.duration = past_job.duration.value_or(job.duration);
    job.fails = past_job.failed;
    return job;
  };
  return workload;
}

}  // namespace arcsim::sim
