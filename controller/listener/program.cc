#include "controller/listener/program.h"

#include "controller/github/crypto.h"
#include "controller/listener/message_loop.h"

namespace arcsim::listener {
namespace {

constexpr int kErrorExit = 1;
constexpr int kPanicExit = 2;

Result<std::shared_ptr<actions::Client>> ConnectToGitHub(Process& process,
                                                         const releases::Release& release,
                                                         const Config& config) {
  if (!config.root_cas.empty() && !actions::HasCertificate(config.root_cas)) {
    return Status::Error("failed to parse root certificate");
  }
  ARCSIM_ASSIGN(
      std::shared_ptr<actions::Client> client,
      actions::Client::Create(process, release,
                              {.config_url = config.config_url,
                               .credentials = config.credentials,
                               .proxy = actions::ProxySettings::FromEnvironment(process.env),
                               .root_cas = config.root_cas,
                               .subsystem = std::string(actions::kListenerSubsystem)}));
  client->SetScaleSetId(config.scale_set_id);
  return client;
}

Result<OpenPort> ServeMetrics(Process& process, const Config& config, Exporter& exporter) {
  if (config.metrics_address.empty()) return OpenPort();
  ARCSIM_TRY(exporter.Install(config.metrics, process.log));
  exporter.RecordLimits(config.limits);
  process.log.Info("Starting metrics server");
  ARCSIM_ASSIGN(const int port, metrics::ListenPort(config.metrics_address));
  return process.serve({port, &exporter.registry(), exporter.registry().path()});
}

Task<Status> Serve(Process& process, const releases::Release& release, const Config& config) {
  const releases::ListenerTraits traits = releases::ListenerTraitsOf(release);
  ARCSIM_CO_ASSIGN(const actions::ConfigUrl url,
                   actions::ParseConfigUrl(config.config_url)
                       .WithContext("failed to parse GitHub config from URL"));
  ARCSIM_CO_ASSIGN(const LogLevel level,
                   ChooseLogLevel(config, traits).WithContext("failed to create logger"));
  process.log.set_threshold(level);

  ARCSIM_CO_ASSIGN(
      const std::shared_ptr<actions::Client> client,
      ConnectToGitHub(process, release, config).WithContext("failed to create actions client"));
  ARCSIM_CO_ASSIGN(kube::ClientConfig kube, kube::InClusterConfig(process).WithContext(
                                                "failed to create new kubernetes worker"));
  kube.user_agent = actions::kListenerSubsystem;
  kube.rate_limit.reset();
  kube.dialing = actions::WithProxyFromEnvironment(*kube.dialing, kube.origin, process.env);

  Exporter exporter(traits, config, url);
  ARCSIM_CO_ASSIGN(const OpenPort port, ServeMetrics(process, config, exporter));
  Scaler scaler(process, traits, config, std::move(kube));
  actions::Session session(*client, config.scale_set_id);
  const std::unique_ptr<MessageLoop> loop =
      MessageLoop::For({process, traits, config, session, scaler, exporter});
  co_return co_await loop->Run();
}

}  // namespace

Task<int> RunListener(Process& process, releases::Release release) {
  // ARC writes its final error to standard error, whatever log level the config asks for.
  const Log standard_error = process.log;
  const auto path = process.env.find("LISTENER_CONFIG_PATH");
  if (path == process.env.end()) {
    standard_error.Error("Error: LISTENER_CONFIG_PATH environment variable is not set");
    co_return kErrorExit;
  }
  const Result<Config> config =
      co_await ReadConfig(process, releases::ListenerTraitsOf(release), path->second);
  if (!config.ok()) {
    standard_error.Error("Failed to read config", config.status());
    co_return kErrorExit;
  }

  const Status ended = co_await Serve(process, release, *config);
  if (ended.Is(kPanic)) {
    standard_error.Error("panic", ended);
    co_return kPanicExit;
  }
  // ARC's line has no level. It is logged as an error only if the listener was not asked to stop.
  standard_error.Write(process.stop.is_set() ? LogLevel::kInfo : LogLevel::kError,
                       "Application returned an error: " + ended.message());
  co_return kErrorExit;
}

}  // namespace arcsim::listener
