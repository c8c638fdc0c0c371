#include "sim/workload/job_history.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

using ::testing::HasSubstr;

// Each job as "seconds after the first+duration labels", or else the error.
std::string Jobs(std::string_view bytes, std::optional<DateOrder> order = std::nullopt) {
  try {
    const JobHistory history = ParseJobHistory(bytes, "f", order);
    Strings jobs;
    jobs.reserve(history.jobs.size());
    for (const PastJob& job : history.jobs) {
      jobs.push_back(fmt::format(
          "{:g}+{:g} {}{}", ToSeconds(job.queued - history.jobs.front().queued),
          ToSeconds(job.duration.value_or(-1s)), Join(job.labels, "&"), job.failed ? "!" : ""));
    }
    return Join(jobs, ", ");
  } catch (const InputError& error) {
    return error.what();
  }
}

constexpr std::string_view kPlainCsv =
    "queued_at,duration,labels\n2026-01-31T09:00:00Z,90.5,a\n2026-01-31T09:01:00Z,1200,\"a,b\"\n";
constexpr std::string_view kTwoJobs = "0+90.5 a, 60+1200 a&b";

TEST(JobHistoryTest, TablesAsPeopleSaveThemAreAllTheSame) {
  for (const std::string& text :
       Strings{std::string(kPlainCsv), "\ufeff" + ReplaceAll(kPlainCsv, "\n", "\r\n"),
               ReplaceAll(kPlainCsv, "\n", "\r"),
               "Jobs, \"January\nCreated,today\n\n" + std::string(kPlainCsv) + ",,\n\n",
               ("sep=;\nQUEUED AT;Duration (s);Runs-On;\n31.01.2026 09:00;90,5;a;\n;;\n31.01.2026 "
                "09:01;1.200;a,b;\n"),
               ("note\tlabels\tcreated\tduration\n\"two\nlines, \"\"q\"\"\"\t[\"a\", "
                "\"b\"]\t1769850060\t0:20:00\n\ta\t1769850000\t1m 30.5s"),
               "Date,Time,Duration,Labels\n1/31/2026,11:59 PM,90.5,a\n2/1/2026,0:00:00,1200,a b\n",
               "offset , duration_ms , label\n 0 , \"90,500.0\" , a\n 1m , 1 200 000 , a b\n",
               ("created_at,started_at,completed_at,labels\n1769850000000,1769850009000,"
                "1769850099500,a\n1769850060000,1769850070000,1769851270000,a;b\n")}) {
    EXPECT_EQ(Jobs(text), kTwoJobs) << text;
  }
}

TEST(JobHistoryTest, Utf16IsReadWithOrWithoutItsMark) {
  std::string little;
  std::string big;
  for (const char c : kPlainCsv) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& bytes : {little, big, "\xff\xfe" + little, "\xfe\xff" + big}) {
    EXPECT_EQ(Jobs(bytes), kTwoJobs);
  }
  EXPECT_THAT(Jobs(little + "x"), HasSubstr("not UTF-8 or UTF-16"));
}

TEST(JobHistoryTest, TheUsualSpellingsOfADateAreTheSameInstant) {
  for (const char* text :
       {"2026-01-31 15:04:00", "2026-01-31t15:04:00.000z", "2026/1/31 15:04", "20260131T150400Z",
        "2026-01-31T16:04:00+0100", "2026-01-31 10:04:00 -05", "2026-01-31 15:04:00 +0000 UTC",
        "31.1.26 15:04", "31/01/2026 15:04:00", "Jan 31, 2026, 3:04 PM", "31-Jan-26 3:04pm",
        "January 31st, 2026 at 3:04 p.m.", "Sat, 31 Jan 2026 15:04:00 GMT"}) {
    const Result<Time> time = ReadDate(text, std::nullopt);
    EXPECT_EQ(time.ok() ? FormatTime(*time) : time.status().message(), "2026-01-31T15:04:00Z")
        << text;
  }
  EXPECT_EQ(FormatTime(*ReadDate("1/31/2026 12:04 AM", DateOrder::kMonthFirst)),
            "2026-01-31T00:04:00Z");
}

TEST(JobHistoryTest, TheOrderOfDayAndMonthComesFromTheFileOrTheStep) {
  const std::string open = "queued,duration\n01/02/2026 00:00,1\n02/02/2026 00:00,1\n";
  EXPECT_THAT(Jobs(open), HasSubstr("f:2: queued: \"01/02/2026 00:00\" is ambiguous: no date in "
                                    "the file shows whether the day or the month"));
  EXPECT_EQ(Jobs(open, DateOrder::kDayFirst), "0+1 , 86400+1 ");
  EXPECT_EQ(Jobs(open, DateOrder::kMonthFirst), "0+1 , 2.6784e+06+1 ");
  EXPECT_EQ(Jobs(open + "31/01/2026 00:00,1"), "0+1 , 86400+1 , 172800+1 ");
  EXPECT_THAT(Jobs(open + "31/01/2026 00:00,1\n01/31/2026 00:00,1"),
              HasSubstr("f:5: queued: \"01/31/2026 00:00\" does not exist if the day comes first"));
}

std::string GitHubJob(int id, std::string_view created, std::string_view more) {
  return fmt::format(
      R"({{"id": {}, "created_at": "2026-01-31T{}Z", "started_at": "2026-01-31T09:02:00Z",
    "name": "}}\"[", "steps": [{{"started_at": null}}], "labels": ["a", "b"], {}}})",
      id, created, more);
}

TEST(JobHistoryTest, GitHubsPagesAreReadHoweverTheyWereJoined) {
  const std::string first = GitHubJob(
      1, "09:00:00", R"("completed_at": "2026-01-31T09:03:00Z", "conclusion": "failure")");
  const std::string running = GitHubJob(2, "09:00:30", R"("completed_at": null)");
  const auto page = [](const Strings& jobs) {
    return R"({"total_count": 2, "jobs": [)" + Join(jobs, ",") + "]}";
  };
  for (const std::string& text :
       {page({running, first}), page({first}) + page({}) + "\r\n\ufeff" + page({first, running}),
        fmt::format("[{}, {}]", page({first}), page({running})),
        fmt::format("[{}, {}]", first, running), fmt::format("{}\n{}", first, running)}) {
    EXPECT_EQ(Jobs(text), "0+60 a&b!, 30+-1 a&b") << text;
  }
}

TEST(JobHistoryTest, JobsThatNeverRanAreLeftOutAndCounted) {
  const std::string ended = R"("completed_at": "2026-01-31T09:03:00Z", )";
  const JobHistory history = ParseJobHistory(
      GitHubJob(1, "09:00:00", ended + R"("conclusion": "skipped")") +
          GitHubJob(2, "09:00:00", ended + R"("conclusion": "cancelled", "runner_name": "")") +
          GitHubJob(3, "09:00:00", ended + R"("conclusion": "cancelled", "runner_name": "r")") +
          GitHubJob(4, "11:00:00", ended + R"("run_attempt": 2)"),
      "f");
  EXPECT_EQ(history.never_ran, 3);
  EXPECT_EQ(history.jobs.at(0).line, 3);
}

TEST(JobHistoryTest, AJobThatNeverHadARunnerIsLeftOutWhateverItsConclusion) {
  for (const char* conclusion : {"failure", "success", "timed_out", "cancelled", ""}) {
    EXPECT_EQ(Jobs(fmt::format("queued,duration,conclusion,runner_id,runner_name\n"
                               "0,1,{0},0,\n0,2,{0},,\n0,3,success,7,\n0,4,success,,r",
                               conclusion)),
              "0+3 , 0+4 ");
  }
  EXPECT_EQ(Jobs("queued,duration,runner_id\n0,1,0\n0,2,7"), "0+2 ");
}

TEST(JobHistoryTest, AWaitIsRecordedIfTheStartIsKnown) {
  std::vector<std::optional<Duration>> waits;
  for (const PastJob& job : ParseJobHistory("queued,started,completed,duration\n"
                                            "0,62,70,\n1,9,,5\n2,,,5\n3,yes,,5\n90,62,70,8",
                                            "f")
                                .jobs) {
    waits.push_back(job.wait);
  }
  EXPECT_THAT(waits, ::testing::ElementsAre(62s, 8s, std::nullopt, std::nullopt));
}

TEST(JobHistoryTest, AnErrorHasItsFileLineAndCause) {
  for (const auto& [text, error] : StringMap{
           {"", "f:1: the file holds no jobs"},
           {"when,length\n1,2", "f:1: no header names the column"},
           {"\"x,queued,y\",duration\n1,2", "f:1: no header names the column"},
           {"queued,duration,Duration\n1,2,3", "f:1: two columns are named"},
           {"queued,duration,x\n0,1,\"a\nb\"\n\n0,-5", "f:5: duration: \"-5\" is not a duration"},
           {"queued,duration\n0,1,5", "f:2: this row has 3 cells"},
           {"queued,duration\n0,\"1", "f:2: a quotation mark"},
           {"queued,duration\n,1", "f:2: queued: \"\" must say"},
           {"id,queued,runner_name\ntotal,,", "f:2: queued: \"\" must say"},
           {"queued;duration\n0;1.234", "f:2: duration: \"1.234\" is ambiguous"},
           {"queued,duration\n0,\"1,234\"", "f:2: duration: \"1,234\" is ambiguous"},
           {"queued,duration\n0,1:30", "f:2: duration: \"1:30\" is ambiguous"},
           {"queued,duration\n20260113100000,1", "f:2: queued: \"20260113100000\" is too large"},
           {"queued,duration\n46053.375,1", "a date as a spreadsheet counts days"},
           {"queued,duration\n31.01.2026,1", "has no time of day"},
           {"queued,duration\n2026-02-30 09:00,1", "not a date and time that exists"},
           {"queued,duration\n2026-01-31 09:00 CET,1", "has a time zone"},
           {"queued,started,completed\n0,5,4", "f:2: completed: \"4\" is before"},
           {"{\"jobs\": []}\n{\"jobs\": [\n{\"id\": 1,}]}", "f:3: invalid JSON"},
           {"{\"jobs\": []}\n{", "f:2: invalid JSON"},
           {"{\"jobs\": []}\nnext page", "f:2: invalid JSON"},
           {"{\"jobs\": 5}", "f:1: `jobs` must be a list"},
           {"{\"jobs\": [5]}", "f:1: this list must hold only jobs"},
           {"{\"jobs\": [\n{\"created_at\": 0},\n{\"created_at\": true}]}",
            "f:3: created_at: \"true\""},
           {"\n{\"message\": \"Not Found\"}", "f:2: this is an error from GitHub"}}) {
    EXPECT_THAT(Jobs(text), HasSubstr(error)) << text;
  }
}

}  // namespace
}  // namespace arcsim::sim
