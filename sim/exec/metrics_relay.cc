#include "sim/exec/metrics_relay.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/metrics/registry.h"
#include "core/base/files.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/net/real/http_wire.h"
#include "core/net/url.h"

namespace arcsim::exec {
namespace {

constexpr Duration kScrapeInterval = 200ms;
constexpr Duration kScrapeTimeout = 10s;

std::string ControllerMetricsAddress(const Strings& argv) {
  static const RE2 flag(R"(\n--?metrics-addr[=\n](.*))");
  const std::string words = Join(argv, "\n");
  re2::StringPiece rest(words);
  std::string address = ":8080";
  while (RE2::FindAndConsume(&rest, flag, &address)) {
  }
  return address;
}

}  // namespace

Endpoint MetricsEndpointOf(const Process& pod, bool listener) {
  std::string address;
  std::string path;
  if (!listener) {
    address = ControllerMetricsAddress(pod.argv);
  } else if (const auto config =
                 ParseJson(Lookup(pod.files, Lookup(pod.env, "LISTENER_CONFIG_PATH")));
             config.ok()) {
    // Releases spell the keys in one of two ways.
    address = Text(*config, "metrics_addr") + Text(*config, "metricsAddr");
    path = Text(*config, "metrics_endpoint") + Text(*config, "metricsEndpoint");
  }
  const Result<int> port = metrics::ListenPort(address);
  return {.port = port.ok() ? *port : 0, .metrics_path = path.empty() ? "/metrics" : path};
}

MetricsRelay::MetricsRelay(net::IoClock& clock, const NetworkNamespace& network, Endpoint source,
                           Scraping scraping)
    : clock_(clock),
      network_(network),
      source_(std::move(source)),
      scraping_(scraping),
      latest_(new Latest{Signal(clock)}),
      tasks_(clock) {
  if (source_.port != 0 && scraping == Scraping::kPeriodic) tasks_.Spawn(KeepScraping());
}

void MetricsRelay::Stop() {
  scraping_ = Scraping::kStopped;
  tasks_.CancelAll();
  latest_->text = Status::Error("the process is not running");
  latest_->changed.NotifyAll();
}

Task<Result<Response>> MetricsRelay::Send(Request /*request*/) {
  const std::shared_ptr<Latest> latest = latest_;
  if (scraping_ == Scraping::kOnRequest) {
    // A process that has not answered by the end of this instant is not going to.
    if (tasks_.empty()) tasks_.Spawn(Refresh(Duration(1)));
    co_await latest->changed.Wait();
  }
  ARCSIM_CO_TRY(latest->text);
  co_return Response{.text = *latest->text};
}

Task<> MetricsRelay::KeepScraping() {
  while (true) {
    co_await clock_.Sleep(kScrapeInterval);
    co_await Refresh(kScrapeTimeout);
  }
}

Task<> MetricsRelay::Refresh(Duration timeout) {
  const bool reuses_connection = connection_.has_value();
  latest_->text = co_await Scrape(timeout);
  if (!latest_->text.ok()) connection_.reset();
  // The process closes a connection that has been idle for long.
  if (!latest_->text.ok() && reuses_connection) co_return co_await Refresh(timeout);
  latest_->changed.NotifyAll();
}

Task<Result<std::string>> MetricsRelay::Scrape(Duration timeout) {
  if (!connection_) {
    ARCSIM_CO_ASSIGN(Descriptor connected,
                     network_.Connect(static_cast<std::uint16_t>(source_.port)));
    connection_ = net::Socket::Adopt(clock_, connected.Release());
  }
  const Time deadline = clock_.Now() + timeout;
  ARCSIM_CO_TRY(co_await connection_->Send(fmt::format("GET {} HTTP/1.1\r\nhost: localhost\r\n\r\n",
                                                       FormatTarget(source_.metrics_path, {})),
                                           timeout));
  net::MessageReader reader(*connection_, net::MessageReader::Kind::kResponse, kMaxFileBytes);
  ARCSIM_CO_ASSIGN(const net::Head head, co_await reader.ReadHead(deadline));
  if (head.code != 200) co_return Status::Error(net::StatusLine(head.code));
  co_return co_await reader.ReadBody(deadline);
}

}  // namespace arcsim::exec
