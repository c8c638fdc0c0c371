// arcsim's API server keeps its objects in memory, so its etcd only has to say that it is healthy.

#include <csignal>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/net/real/http_server.h"
#include "core/net/url.h"
#include "sim/commands/envtest/loopback.h"
#include "sim/commands/envtest/programs.h"

namespace arcsim::envtest {
namespace {

class EtcdHealth final : public Transport {
 public:
  Task<Result<Response>> Send(Request request) override {
    if (request.path == "/health") co_return Response{.body = Share({{"health", "true"}})};
    co_return Response{.code = 404, .text = "arcsim's etcd stores nothing, and has only /health\n"};
  }
};

struct EtcdArguments {
  std::string client_urls = "http://localhost:2379";
  Strings others;
};

int RunEtcd(const EtcdArguments& arguments) {
  const std::optional<Url> url = ParseUrl(arguments.client_urls);
  if (!url || url->scheme != "http" || Contains(arguments.client_urls, ","))
    throw InputError("--listen-client-urls takes one http:// URL, not " + arguments.client_urls);
  net::RealClock clock;
  net::SignalCatcher signals(clock, {SIGINT, SIGTERM});
  EtcdHealth health;
  const net::HttpServer server(
      clock, ListenOnLoopback(clock, "--listen-client-urls", url->hostname(), url->port()), health);
  clock.RunUntilSet(signals.caught());
  return cli::kExitPassed;
}

}  // namespace

cli::Command EtcdProgram() {
  const auto arguments = std::make_shared<EtcdArguments>();
  return {.name = "etcd",
          .summary = "Stand in for etcd under envtest: answer /health, and ignore other flags",
          .example = "etcd --listen-client-urls=http://127.0.0.1:2379",
          .options = {{"--listen-client-urls", "URL", "Where to answer", &arguments->client_urls}},
          .other_arguments = &arguments->others,
          .run = [arguments] { return RunEtcd(*arguments); }};
}

}  // namespace arcsim::envtest
