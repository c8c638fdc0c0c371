#include "controller/github/client.h"

#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include "controller/github/client_pool.h"
#include "controller/github/crypto.h"
#include "controller/github/vault.h"
#include "core/base/encoding.h"
#include "sim/protocol/test_bench.h"

namespace arcsim::actions {
namespace {

using github::TestBench;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kAcme = "https://github.com/acme";

std::string FailureOfLookup(TestBench& bench, std::string version = "0.14.2",
                            Credentials credentials = {.token = "pat"}, std::string url = kAcme) {
  const auto client = bench.NewClient(std::move(url), std::move(version), std::move(credentials));
  const auto found = bench.Run(client->FindRunner("one"));
  return found.ok() ? "" : found.status().message();
}

Response ExceptionReply(int code, std::string_view type) {
  return {.code = code, .body = Share({{"typeName", type}, {"message", "No."}})};
}

TEST(ClientTest, SignsInLazilyAndAgainAMinuteBeforeExpiry) {
  TestBench bench;
  const auto client = bench.NewClient();
  EXPECT_TRUE(bench.sent.empty());
  for (const Duration pause : {0s, 3540s, 1s}) {
    bench.clock.RunFor(pause);
    EXPECT_TRUE(bench.Run(client->FindRunner("one")).ok());
  }
  EXPECT_THAT(bench.TimesOf("registrationToken"), ElementsAre(0s, 3541s));
  EXPECT_THAT(bench.TimesOf("adminToken"), ElementsAre(0s, 3541s));
}

TEST(ClientTest, AppSignsInWithAJwtThatItsKeyVerifies) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{1024}), EVP_PKEY_free);
  const std::unique_ptr<BIO, decltype(&BIO_free)> out(BIO_new(BIO_s_mem()), BIO_free);
  PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  std::string pem(BIO_pending(out.get()), '\0');
  BIO_read(out.get(), pem.data(), static_cast<int>(pem.size()));

  TestBench bench({.check_app_jwt = true});
  EXPECT_EQ(FailureOfLookup(bench, "0.14.2", {"", "42", 7, pem}), "");
  EXPECT_EQ(bench.sent[0].request.path, "/app/installations/7/access_tokens");
  const std::string jwt(BearerToken(bench.sent[0].request));
  EXPECT_EQ(*JwtExpiry(jwt), VirtualClock::kEpoch + 8min);

  const std::size_t dot = jwt.rfind('.');
  const std::string signature = *DecodeBase64Url(jwt.substr(dot + 1));
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free);
  EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get());
  EVP_DigestVerifyUpdate(context.get(), jwt.data(), dot);
  EXPECT_EQ(
      EVP_DigestVerifyFinal(context.get(), reinterpret_cast<const unsigned char*>(signature.data()),
                            signature.size()),
      1);
  EXPECT_FALSE(HasCertificate(pem));
}

TEST(ClientTest, MistakesInSettingsFailBeforeAnyRequest) {
  TestBench bench;
  EXPECT_THAT(FailureOfLookup(bench, "0.14.2", {"", "42", 7, "not a key"}),
              EndsWith("failed to parse RSA private key from PEM: invalid key: Key must be a PEM "
                       "encoded PKCS1 or PKCS8 key"));
  EXPECT_THAT(FailureOfLookup(bench, "0.14.2", {.token = "pat\n"}),
              EndsWith("invalid header field value for \"Authorization\""));
  EXPECT_THAT(FailureOfLookup(bench, "0.14.2", {.token = "pat"}, "github.com/acme"),
              EndsWith("unsupported protocol scheme \"\""));
  EXPECT_TRUE(bench.sent.empty());
}

TEST(ClientTest, RetriesServerErrorsFiveTimesAndLosesTheBody) {
  TestBench bench;
  bench.Answer("findRunner", ExceptionReply(500, "AgentNotFoundException"));
  EXPECT_THAT(FailureOfLookup(bench), EndsWith("giving up after 5 attempt(s)"));
  EXPECT_THAT(bench.TimesOf("findRunner"), ElementsAre(0s, 1s, 3s, 7s, 15s));
}

TEST(ClientTest, ObeysRetryAfterInSecondsOrAsADate) {
  for (const char* asked : {"100", "Thu, 01 Jan 2026 00:01:40 GMT"}) {
    TestBench bench;
    bench.Answer("findRunner", {.code = 429, .headers = {{"retry-after", asked}}});
    FailureOfLookup(bench);
    EXPECT_EQ(bench.TimesOf("findRunner").at(1), 100s) << asked;
  }
}

TEST(ClientTest, GivesEachAttemptFiveMinutes) {
  TestBench bench;
  bench.delays["findRunner"] = 1h;
  EXPECT_THAT(FailureOfLookup(bench), HasSubstr("Client.Timeout exceeded while awaiting headers"));
  EXPECT_EQ(bench.TimesOf("findRunner").at(1), 5min + 1s);
}

TEST(ClientTest, DeniedAdminTokenIsRetriedOnEachClientsSchedule) {
  TestBench current;
  current.Answer("adminToken", {.code = 403});
  EXPECT_THAT(FailureOfLookup(current), HasSubstr("unexpected status code: 403"));
  EXPECT_THAT(current.TimesOf("adminToken"), ElementsAre(0s, 1s, 3s, 7s, 15s));

  TestBench old;
  old.Answer("adminToken", {.code = 403});
  EXPECT_THAT(FailureOfLookup(old, "0.13.1"), HasSubstr("unable to register runner after 3"));
  EXPECT_THAT(old.TimesOf("adminToken"), ElementsAre(0s, 1s, 3s, 7s, 15s, 31s));
}

TEST(ClientTest, OnlyTheOldClientNeedsTheStatusToMatchTheException) {
  TestBench bench;
  bench.Answer("removeRunner", ExceptionReply(409, "TaskAgentJobStillRunningException"));
  EXPECT_TRUE(bench.Run(bench.NewClient()->RemoveRunner(1)).Is(kJobStillRunning));
  EXPECT_FALSE(bench.Run(bench.NewClient(kAcme, "0.13.1")->RemoveRunner(1)).Is(kJobStillRunning));
}

TEST(ClientTest, WordsARefusalAsEachReleaseDoes) {
  TestBench bench;
  bench.Answer("findRunner", ExceptionReply(404, "Oops"));
  EXPECT_EQ(FailureOfLookup(bench),
            "request GET https://api.github.com/_apis/distributedtask/pools/0/agents"
            "?agentName=one&api-version=6.0-preview failed(status=\"404 Not Found\"): "
            "unexpected status code: 404: Oops: No.");
  EXPECT_EQ(FailureOfLookup(bench, "0.13.1"),
            R"(actions error: StatusCode 404, AcivityId "": Oops: No.)");

  bench.Answer("findRunner", {.code = 200});
  EXPECT_EQ(FailureOfLookup(bench, "0.13.1"),
            R"(actions error: StatusCode 200, AcivityId "": EOF)");

  bench.service.SetRevoked("pat", true);
  EXPECT_THAT(FailureOfLookup(bench, "0.11.0"),
              StartsWith("failed to get runner registration token on refresh: github api error: "
                         "StatusCode 401"));
  EXPECT_THAT(FailureOfLookup(bench, "0.12.0"),
              StartsWith("failed to create new actions service request: failed to issue update"));
}

Task<> RemoveTheFirstRunner(Client& client) { EXPECT_TRUE((co_await client.RemoveRunner(1)).ok()); }

TEST(ClientTest, CallsOverlapOnlyInTheOldClient) {
  for (const auto& [version, second] : {std::pair("0.13.1", 0s), std::pair("0.14.0", 10s)}) {
    TestBench bench;
    bench.delays["removeRunner"] = 10s;
    const auto client = bench.NewClient(kAcme, version);
    TaskGroup calls(bench.clock);
    calls.Spawn(RemoveTheFirstRunner(*client));
    calls.Spawn(RemoveTheFirstRunner(*client));
    bench.clock.RunFor(1min);
    EXPECT_THAT(bench.TimesOf("removeRunner"), ElementsAre(0s, second));
    EXPECT_EQ(bench.TimesOf("adminToken").size(), 1);
  }
}

TEST(ClientTest, NamesAreMangledByTheQuery) {
  TestBench bench({.runner_groups = Strings{"R&D", "a b"}});
  const auto client = bench.NewClient();
  EXPECT_THAT(bench.Run(client->FindGroup("R&D")).status().message(),
              HasSubstr(R"(no runner group found with name "R&D")"));
  EXPECT_EQ(bench.Run(client->FindGroup("a+b"))->name, "a b");
}

TEST(ClientTest, TakenRunnerNameCanBeTracedToItsScaleSet) {
  TestBench bench;
  github::TestScaleSet scale_set(bench);
  scale_set.Register("one");
  EXPECT_TRUE(bench.Run(scale_set.client->GenerateJitConfig(1, "one", "")).Is(kRunnerExists));
  EXPECT_EQ((*bench.Run(scale_set.client->FindRunner("one")))->scale_set_id, 1);
}

TEST(ClientPoolTest, SharesAClientWhichKeepsItsProxyAndCertificates) {
  TestBench bench;
  ClientPool pool(bench.NewPod().process, {});
  ClientOptions options{kAcme, {.token = "pat"}, {.https = "http://first"}, "PEM"};
  const std::shared_ptr<Client> client = *pool.Get("a", options);
  EXPECT_NE(*pool.Get("b", options), client);
  options.proxy.https = "http://second";
  EXPECT_EQ(*pool.Get("a", options), client);

  EXPECT_TRUE(bench.Run(client->FindRunner("one")).ok());
  EXPECT_EQ(bench.sent.back().request.dialing->proxy, "http://first");
  EXPECT_EQ(bench.sent.back().request.dialing->root_cas, "PEM");
}

TEST(VaultTest, NeedsItsCertificateAndTheSecret) {
  TestBench bench({.vault_secrets = StringMap{{"arc", "value"}}});
  Process& process = bench.NewPod().process;
  const AzureKeyVault vault{"https://vault.example", "tenant", "client", "/akv/cert.pfx"};
  EXPECT_THAT(vault.Validate(process).message(), HasSubstr("does not exist"));
  process.files["/akv/cert.pfx"] = "";
  EXPECT_TRUE(vault.Validate(process).ok());
  EXPECT_EQ(*bench.Run(ReadVaultSecret(process, vault, "arc")), "value");
  EXPECT_THAT(bench.Run(ReadVaultSecret(process, vault, "other")).status().message(),
              HasSubstr("SecretNotFound"));
}

}  // namespace
}  // namespace arcsim::actions
