#include "fakes/github/service.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "sim/protocol/test_bench.h"

namespace arcsim::github {
namespace {

using event::JobState;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Strings TypesOf(const actions::Message& message) {
  Strings types;
  for (const actions::JobMessage& job : message.jobs) types.push_back(job.type());
  return types;
}

TEST(ServiceTest, JobGoesFromAssignedToStartedToCompleted) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  bench.Queue({.runs_on = {"LINUX"}, .duration = 90s, .repository = "acme/Web"});
  const actions::Message assigned = linux_set.Receive();
  EXPECT_THAT(TypesOf(assigned), ElementsAre("JobAssigned"));
  EXPECT_EQ(assigned.statistics->assigned_jobs, 1);
  EXPECT_EQ(assigned.jobs[0].started_at(), actions::JobMessage::kNever);

  bench.StartRunner(linux_set.Register("one"));
  const actions::Message started = linux_set.Receive();
  ASSERT_THAT(TypesOf(started), ElementsAre("JobStarted"));
  EXPECT_EQ(started.jobs[0].runner_name(), "one");
  EXPECT_EQ(started.jobs[0].repository(), "Web");
  EXPECT_EQ(started.statistics->assigned_jobs, 1);
  EXPECT_EQ(started.statistics->busy_runners, 1);

  EXPECT_EQ(linux_set.Receive().id, 0);
  EXPECT_EQ(bench.elapsed(), 50s);
  const actions::Message completed = linux_set.Receive();
  ASSERT_THAT(TypesOf(completed), ElementsAre("JobCompleted"));
  EXPECT_EQ(completed.jobs[0].result(), "succeeded");
  EXPECT_EQ(completed.jobs[0].finished_at() - completed.jobs[0].started_at(), 90);
  EXPECT_EQ(completed.statistics->registered_runners, 0);
}

TEST(ServiceTest, AssignsUpToCapacityOldestFirst) {
  TestBench bench;
  TestScaleSet linux_set(bench, 2);
  for (int i = 0; i < 4; ++i) bench.Queue({.runs_on = {"linux"}});
  EXPECT_EQ(bench.jobs[2].state, JobState::kAssigned);
  EXPECT_EQ(bench.jobs[3].state, JobState::kQueued);

  EXPECT_TRUE(bench.service.Cancel(1));
  EXPECT_FALSE(bench.service.Cancel(1));
  EXPECT_EQ(bench.jobs[1].result, "canceled");
  EXPECT_EQ(bench.jobs[3].state, JobState::kAssigned);
  EXPECT_EQ(bench.jobs[4].state, JobState::kQueued);
}

TEST(ServiceTest, AcquireFlowOffersAJobUntilItIsAcquired) {
  TestBench bench({.flow = Flow::kAcquire});
  TestScaleSet linux_set(bench);
  bench.StartRunner(linux_set.Register("one"));
  bench.Queue({.runs_on = {"linux"}});
  const actions::Message offer = linux_set.Receive();
  EXPECT_THAT(TypesOf(offer), ElementsAre("JobAvailable"));
  EXPECT_EQ(offer.statistics->assigned_jobs, 0);
  EXPECT_EQ(bench.jobs[1].state, JobState::kQueued);

  EXPECT_THAT(*bench.Run(linux_set.session.Acquire({1, 1, 99})), ElementsAre(1));
  EXPECT_THAT(TypesOf(linux_set.Receive()), ElementsAre("JobAssigned", "JobStarted"));
}

TEST(ServiceTest, JobNeedsEveryLabelAndAScopeThatHoldsItsRepository) {
  TestBench bench;
  TestScaleSet web(bench, 10, {"web", "gpu"}, "https://github.com/acme/web");
  TestScaleSet other(bench, 10, {"other", "gpu"}, "https://ghe.example/Other");
  TestScaleSet all(bench, 10, {"all", "gpu", "big"}, "https://github.com/enterprises/corp");
  const auto set_for = [&](Strings labels, std::string repository) {
    return bench.jobs[bench.Queue({std::move(labels), 1min, std::move(repository)})].scale_set;
  };
  EXPECT_EQ(set_for({"gpu"}, ""), "web");
  EXPECT_EQ(set_for({"gpu"}, "other/x"), "other");
  EXPECT_EQ(set_for({"gpu"}, "acme/api"), "all");
  EXPECT_EQ(set_for({"gpu", "big"}, "acme/web"), "all");
  EXPECT_EQ(set_for({"web", "big"}, ""), "");
  EXPECT_EQ(bench.Run(other.client->GetScaleSet(web.id)).status().code(), 404);
}

TEST(ServiceTest, MessageIsRepeatedUntilAcknowledgedUnlessSeen) {
  TestBench bench({.first_message_id = 100, .batch_size = 2});
  TestScaleSet linux_set(bench);
  for (int i = 0; i < 3; ++i) bench.Queue({.runs_on = {"linux"}});
  const auto poll = [&](std::int64_t seen) {
    return **bench.Run(linux_set.session.Poll(seen, 10));
  };
  EXPECT_EQ(poll(0).id, 100);
  EXPECT_EQ(poll(0).jobs.size(), 2);
  EXPECT_EQ(poll(0).statistics->assigned_jobs, 3);
  EXPECT_EQ(poll(100).id, 101);
  EXPECT_TRUE(bench.Run(linux_set.session.Acknowledge(100)).ok());
  EXPECT_EQ(poll(0).id, 101);
}

TEST(ServiceTest, BatchWindowGathersMessages) {
  TestBench bench({.batch_window = 5s});
  TestScaleSet linux_set(bench);
  bench.Queue({.runs_on = {"linux"}});
  const Timer later = bench.clock.After(3s, [&] { bench.service.Queue({.runs_on = {"linux"}}); });
  EXPECT_EQ(linux_set.Receive().jobs.size(), 2);
  EXPECT_EQ(bench.elapsed(), 5s);
}

TEST(ServiceTest, SessionKeepsOthersOutUntilItLapses) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  actions::Session rival(*linux_set.client, linux_set.id);
  bench.clock.RunFor(119s);
  EXPECT_THAT(bench.Run(rival.Open("rival")).message(), HasSubstr("already has an active session"));
  bench.clock.RunFor(1s);
  EXPECT_FALSE(bench.scale_sets[1].session);
  EXPECT_TRUE(bench.Run(rival.Open("rival")).ok());
  EXPECT_EQ(bench.Run(linux_set.session.Poll(0, 1)).status().code(), 404);
}

TEST(ServiceTest, LapsedSessionComesBackIfNobodyTookItsPlace) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  bench.clock.RunFor(2h);
  bench.Queue({.runs_on = {"linux"}});
  EXPECT_THAT(TypesOf(linux_set.Receive()), ElementsAre("JobAssigned"));
  EXPECT_TRUE(bench.scale_sets[1].session);
  EXPECT_EQ(bench.TimesOf("refreshSession").size(), 1);
}

TEST(ServiceTest, UntakenJobIsRequeuedAndThenCanceled) {
  TestBench bench({.assignment_timeout = 1min, .requeue_delays = {10s}});
  TestScaleSet linux_set(bench);
  bench.Queue({.runs_on = {"linux"}});
  bench.clock.RunFor(65s);
  EXPECT_EQ(bench.jobs[1].state, JobState::kQueued);
  bench.clock.RunFor(65s);
  EXPECT_EQ(bench.jobs[1].result, "canceled");
  EXPECT_EQ(bench.jobs[1].cause, kCauseNeverStarted);
  EXPECT_THAT(TypesOf(linux_set.Receive()),
              ElementsAre("JobAssigned", "JobCompleted", "JobAssigned", "JobCompleted"));
}

TEST(ServiceTest, QueueTimeoutFailsAJobThatNothingMatches) {
  TestBench bench({.queue_timeout = 24h});
  bench.Queue({.runs_on = {"nowhere"}});
  bench.clock.RunFor(24h);
  EXPECT_EQ(bench.jobs[1].result, "failed");
}

TEST(ServiceTest, ForgottenScaleSetEndsItsPollAndItsJobsGoToTheNext) {
  TestBench bench;
  TestScaleSet old_set(bench);
  old_set.Register("one");
  bench.Queue({.runs_on = {"linux"}});
  old_set.Receive();
  const Timer later = bench.clock.After(1s, [&] { bench.service.Forget(Memory::kScaleSets); });
  EXPECT_THAT(bench.Run(old_set.session.Poll(0, 1)).status().message(),
              HasSubstr("RunnerScaleSetNotFoundException"));
  EXPECT_THAT(bench.runners, IsEmpty());
  EXPECT_EQ(bench.jobs[1].state, JobState::kQueued);

  const TestScaleSet new_set(bench);
  EXPECT_EQ(bench.jobs[1].state, JobState::kAssigned);
}

TEST(ServiceTest, SkewLowersTheAssignedCountAndCanBeNews) {
  TestBench bench({.statistics_messages = true});
  TestScaleSet linux_set(bench);
  bench.service.SetAssignedJobsSkew(-2);
  bench.Queue({.runs_on = {"linux"}});
  EXPECT_EQ(linux_set.Receive().statistics->assigned_jobs, 0);
  bench.service.SetAssignedJobsSkew(0);
  const actions::Message news = linux_set.Receive();
  EXPECT_THAT(news.jobs, IsEmpty());
  EXPECT_EQ(news.statistics->assigned_jobs, 1);
}

TEST(ServiceTest, RevokingATokenRevokesAllThatWereGotWithIt) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  bench.service.SetRevoked("pat", true);
  EXPECT_EQ(bench.Run(linux_set.client->GetScaleSet(1)).status().code(), 401);
  EXPECT_EQ(bench.Run(linux_set.session.Poll(0, 1)).status().code(), 401);
  EXPECT_THAT(bench.Run(bench.NewClient()->GetScaleSet(1)).status().message(),
              HasSubstr("Bad credentials"));
  bench.service.SetRevoked("pat", false);
  EXPECT_TRUE(bench.Run(linux_set.client->GetScaleSet(1)).ok());
}

TEST(ServiceTest, TokensCanBeLimitedInExistenceScopeAndRate) {
  TestBench bench({.hourly_api_allowance = 1,
                   .valid_tokens = Strings{"pat"},
                   .token_scopes = {{"pat", "acme"}}});
  const auto sign_in = [&](std::string url, std::string token) {
    const auto client = bench.NewClient(std::move(url), "0.14.2", {.token = std::move(token)});
    const auto found = bench.Run(client->FindRunner("x"));
    return found.ok() ? "ok" : found.status().message();
  };
  EXPECT_THAT(sign_in("https://github.com/acme", "other"), HasSubstr("Bad credentials"));
  EXPECT_THAT(sign_in("https://github.com/rival", "pat"), HasSubstr("not accessible"));
  EXPECT_EQ(sign_in("https://github.com/acme/web", "pat"), "ok");
  EXPECT_THAT(sign_in("https://github.com/acme", "pat"), HasSubstr("API rate limit exceeded"));
  bench.clock.RunFor(1h);
  EXPECT_EQ(sign_in("https://github.com/acme", "pat"), "ok");
}

TEST(ServiceTest, ScaleSetNamesAreUniqueWithinAGroup) {
  TestBench bench({.runner_groups = Strings{"Builders"}});
  const auto client = bench.NewClient();
  EXPECT_FALSE(bench.Run(client->FindGroup("testers")).ok());
  const std::int64_t builders = bench.Run(client->FindGroup("builders"))->id;
  const auto create = [&](std::int64_t group) {
    return bench.Run(client->CreateScaleSet({.name = "linux", .group_id = group}));
  };
  EXPECT_EQ(create(builders)->group_name, "Builders");
  EXPECT_EQ(create(builders).status().code(), 409);
  EXPECT_EQ(create(1)->id, 2);
  EXPECT_EQ(bench.Run(client->UpdateScaleSet(2, {.group_id = builders})).status().code(), 409);
  EXPECT_EQ(bench.Run(client->UpdateScaleSet(2, {.name = "arm"}))->name, "arm");
  EXPECT_TRUE(bench.Run(client->DeleteScaleSet(2)).ok());
  EXPECT_EQ(bench.Run(client->DeleteScaleSet(2)).code(), 404);
}

TEST(ServiceTest, DescribeNamesTheScaleSetEvenOfARunnerThatIsGone) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  const std::int64_t id = linux_set.Register("one").runner.id;
  ASSERT_TRUE(bench.Run(linux_set.client->RemoveRunner(id)).ok());
  const event::GitHubCall call = bench.service.Describe(bench.sent.back().request);
  EXPECT_EQ(call.operation, "removeRunner");
  EXPECT_EQ(call.scale_set, "linux");
}

// Replays real requests, so that the bad bodies and paths get past the token checks.
TEST(ServiceTest, AnswersAnyBodyAndAnyPath) {
  TestBench bench;
  TestScaleSet linux_set(bench);
  bench.StartRunner(linux_set.Register("one"));
  bench.Queue({.runs_on = {"linux"}});
  linux_set.Receive();
  ASSERT_TRUE(bench.Run(linux_set.session.Acquire({1})).ok());
  const std::vector<TestBench::Sent> valid = bench.sent;
  const Strings bodies = {"",
                          "{",
                          "null",
                          "[[]]",
                          "7",
                          R"({"name":1,"labels":[1],"key":{}})",
                          R"({"name":"x","runnerGroupId":-9e99,"labels":{"a":1}})"};
  EXPECT_TRUE(rc::check([&](const std::string& noise, bool in_path) {
    Request request = valid[*rc::gen::inRange<std::size_t>(0, valid.size())].request;
    request.body = nullptr;
    request.text = *rc::gen::elementOf(bodies);
    if (in_path) request.path += noise;
    bench.service.Describe(request);
    const Result<Response> reply = bench.Run(bench.service.Send(request));
    RC_ASSERT(reply.ok());
    RC_ASSERT(reply->code < 500);
  }));
}

}  // namespace
}  // namespace arcsim::github
