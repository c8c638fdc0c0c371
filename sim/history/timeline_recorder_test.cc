#include "sim/history/timeline_recorder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/yaml.h"

namespace arcsim::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TimelineRecorderTest : public ::testing::Test {
 protected:
  // Each event comes a second after the one before.
  void Emit(const event::Any& happened) {
    trace_.Emit(happened);
    clock_.RunFor(1s);
  }

  void Store(const std::string& kind, const std::string& name, const std::string& fields) {
    Json object = ParseYamlValue("{" + fields + "}");
    object["kind"] = kind;
    object["metadata"].update(
        {{"name", name}, {"uid", name}, {"resourceVersion", FormatTime(clock_.Now())}});
    const SharedJson after = Share(std::move(object));
    Emit(event::ObjectChanged{
        .before = std::exchange(stored_[name], after), .after = after, .user = "ann"});
  }

  void Remove(const std::string& name) {
    Emit(event::ObjectChanged{.before = stored_.at(name), .user = "collector"});
  }

  reports::Timeline Finish() { return recorder_.Finish(clock_.Now()); }

  static std::string Show(const reports::Track& track) {
    const auto seconds = [](Time time) { return ToSeconds(time - VirtualClock::kEpoch); };
    std::string text;
    for (const auto& [from, state] : track.phases)
      text += fmt::format("{:g} {} ", seconds(from), state);
    return text + (track.ended ? fmt::format("{:g}", seconds(*track.ended)) : "...");
  }

 private:
  VirtualClock clock_;
  Trace trace_{clock_};
  TimelineRecorder recorder_{trace_, {.writes = 2, .bytes = 1000}};
  std::map<std::string, SharedJson> stored_;
};

TEST_F(TimelineRecorderTest, FollowsAJobItsRunnerAndItsPod) {
  Emit(event::Job{.id = 1});
  Emit(event::Runner{.id = 1, .name = "r"});
  Store("Pod", "r", "status: {phase: Pending}");
  Store("Pod", "r", "spec: {nodeName: a}, status: {phase: Pending}");
  Store("Pod", "r", "status: {phase: Running}");
  Store("Pod", "r", "status: {phase: Running, podIP: a}");
  Emit(event::Runner{.id = 1, .name = "r", .online = true, .busy = true});
  Emit(event::Job{.id = 1, .state = event::JobState::kRunning, .runner = "r"});
  Store("Pod", "r", "status: {phase: Failed, reason: Evicted}");
  Emit(
      event::Job{.id = 1, .state = event::JobState::kCompleted, .result = "failed", .runner = "r"});
  Remove("r");
  const reports::Timeline timeline = Finish();
  EXPECT_EQ(Show(timeline.jobs.at(0)), "0 queued 7 running 9");
  EXPECT_EQ(Show(timeline.runners.at(0)), "1 offline 6 busy ...");
  EXPECT_EQ(Show(timeline.pods.at(0)), "2 unscheduled 3 starting 4 running 8 failed 10");
  EXPECT_EQ(timeline.pods.at(0).remark, "Evicted");
}

TEST_F(TimelineRecorderTest, BeginsAtTheFirstStepAndEndsEachFaultAtItsHealing) {
  Emit(event::LogLine{.level = LogLevel::kInfo});
  Emit(event::Milestone{"step", "fault"});
  for (const char* name : {"a", "b"}) Emit(event::Milestone{"fault", name});
  Emit(event::Milestone{"strike", "b on poll"});
  Emit(event::Milestone{"heal", "b"});
  const reports::Timeline timeline = Finish();
  EXPECT_EQ(timeline.began, VirtualClock::kEpoch + 1s);
  EXPECT_EQ(Show(timeline.faults.at(0)), "2 active ...");
  EXPECT_EQ(Show(timeline.faults.at(1)), "3 active 5");
  EXPECT_EQ(timeline.strikes.kept.at(0).text, "b on poll");
  EXPECT_TRUE(timeline.errors.kept.empty());
}

TEST_F(TimelineRecorderTest, AnUpdateIsItsDifferencesAndWhoMadeThem) {
  Store("Thing", "a", "spec: {a.b: 1, gone: 2, same: [{k: 1}], grown: [1]}");
  Store("Thing", "a", "spec: {a.b: 3, new: 4, same: [{k: 2}], grown: [0, 1]}");
  const reports::ObjectHistory history = Finish().objects.at(0);
  EXPECT_EQ(history.revisions.at(1).user, "ann");
  EXPECT_EQ(Json::parse(history.revisions.at(1).detail), ParseYamlValue(R"(
- {path: 'spec["a.b"]', before: 1, after: 3}
- {path: spec.gone, before: 2}
- {path: spec.grown, before: [1], after: [0, 1]}
- {path: 'spec.same[0].k', before: 1, after: 2}
- {path: spec.new, after: 4})"));
  EXPECT_THAT(history.latest, HasSubstr(R"("new":4)"));
}

TEST_F(TimelineRecorderTest, KeepsNoSecret) {
  Store("Secret", "a", "data: {k: hunter1}");
  Store("Secret", "a", "data: {k: hunter2, l: hunter3}");
  Store("Pod", "b", "spec: {env: [{name: GITHUB_TOKEN, value: hunter4}]}");
  Store("Pod", "b",
        "spec: {env: [{name: GITHUB_TOKEN, value: hunter5}]}, status: {runnerJITConfig: hunter6}");
  Emit(event::LogLine{.level = LogLevel::kError, .message = "http://me:hunter7@proxy"});
  const reports::Timeline timeline = Finish();
  std::string kept = timeline.errors.kept.at(0).text;
  for (const reports::ObjectHistory& history : timeline.objects) {
    kept += history.revisions.at(0).detail + history.revisions.at(1).detail + history.latest;
  }
  EXPECT_THAT(kept, HasSubstr("data.l"));
  EXPECT_THAT(kept, Not(HasSubstr("hunter")));
}

TEST_F(TimelineRecorderTest, AMuchWrittenObjectKeepsItsFirstAndLastWritesAndCountsTheRest) {
  for (int write = 0; write < 10; ++write) Store("Lease", "a", fmt::format("spec: {}", write));
  const reports::ObjectHistory history = Finish().objects.at(0);
  Strings kept;
  for (const reports::Revision& revision : history.revisions) {
    kept.push_back(
        fmt::format("{:g}+{}", ToSeconds(revision.time - VirtualClock::kEpoch), revision.left_out));
  }
  EXPECT_THAT(kept, ElementsAre("0+0", "1+0", "8+6", "9+0"));
}

TEST_F(TimelineRecorderTest, PastTheLimitTheObjectsThatWentFirstAreAbridged) {
  const std::string bulk = "spec: " + std::string(300, 'x');
  Store("Thing", "stays", bulk);
  for (const char* name : {"first", "second"}) {
    Store("Thing", name, bulk);
    Store("Thing", name, bulk + ", status: 1");
    Remove(name);
  }
  const reports::Timeline timeline = Finish();
  EXPECT_EQ(timeline.abridged_objects, 1);
  EXPECT_NE(timeline.objects.at(0).revisions.at(0).detail, "");
  EXPECT_EQ(timeline.objects.at(1).revisions.at(0).detail, "");
  EXPECT_EQ(timeline.objects.at(1).revisions.at(1).left_out, 1);
  EXPECT_EQ(timeline.objects.at(2).revisions.size(), 3);
}

}  // namespace
}  // namespace arcsim::sim
