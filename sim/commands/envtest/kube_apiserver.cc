// The fake API server alone, with no controllers, behind the flags that envtest gives a real one.

#include <csignal>
#include <filesystem>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/net/real/http_client.h"
#include "core/net/real/http_server.h"
#include "reports/escape.h"
#include "sim/commands/common/console.h"
#include "sim/commands/envtest/certificate_users.h"
#include "sim/commands/envtest/loopback.h"
#include "sim/commands/envtest/programs.h"

namespace arcsim::envtest {
namespace {

struct ApiServerArguments {
  int port = 6443;
  std::string address = "127.0.0.1";
  std::string cert_dir;
  std::string certificate_file;
  std::string key_file;
  std::string client_ca_file;
  Strings authorization_modes;
  Strings enabled_plugins;
  Strings disabled_plugins;
  Strings others;
};

// Calls the webhooks that a test serves on this machine, and no others.
class LoopbackWebhooks final : public Transport {
 public:
  explicit LoopbackWebhooks(net::RealClock& clock) : client_(clock) {}

  Task<Result<Response>> Send(Request request) override {
    const std::optional<Url> url = ParseUrl(request.origin);
    if (!url || !IsLoopback(url->hostname()))
      co_return Status::Error("arcsim calls only webhooks on 127.0.0.1");
    co_return co_await client_.Send(std::move(request));
  }

 private:
  net::HttpClient client_;
};

// On a real server a write goes through etcd, and so takes longer than a read. Tests rely on that:
// they read back their own write before the controller that it woke can answer it with another.
class SlowerWrites final : public Transport {
 public:
  SlowerWrites(Clock& clock, Transport& server) : clock_(clock), server_(server) {}

  Task<Result<Response>> Send(Request request) override {
    if (request.method != "GET") co_await clock_.Sleep(15ms);
    co_return co_await server_.Send(std::move(request));
  }

 private:
  Clock& clock_;
  Transport& server_;
};

// Such a flag may be repeated, and each may have several values with commas.
Strings ValuesOf(const Strings& flags) { return Split(Join(flags, ","), ','); }

void NoteIgnored(const std::string& what) {
  cli::PrintError("note: arcsim's kube-apiserver ignores {}\n", reports::Printable(what));
}

// envtest always gives some flags that make no difference here. Any other might.
void NoteIgnoredFlags(const Strings& flags) {
  for (const std::string& flag : flags) {
    const std::string name = flag.substr(0, flag.find('='));
    const bool is_usual =
        name.starts_with("--service-account-") || flag == "--allow-privileged=true" ||
        IsOneOf(name, {"--etcd-servers", "--advertise-address", "--service-cluster-ip-range"});
    if (!is_usual && name.starts_with('-')) NoteIgnored(name);
  }
}

apiserver::Options OptionsOf(const ApiServerArguments& arguments) {
  for (const std::string& mode : ValuesOf(arguments.authorization_modes)) {
    if (!IsOneOf(mode, {"RBAC", "Node"}))
      throw InputError("--authorization-mode: arcsim has only RBAC, not " + mode);
  }
  apiserver::Options options{.bookkeeping = apiserver::Bookkeeping::kFull,
                             .disabled_admission = ValuesOf(arguments.disabled_plugins)};
  for (const std::string& plugin : ValuesOf(arguments.enabled_plugins)) {
    if (std::ranges::count(apiserver::OptionalAdmissionPlugins(), plugin) > 0) {
      options.admission.push_back(plugin);
    } else if (std::ranges::count(apiserver::DefaultAdmissionPlugins(), plugin) == 0) {
      NoteIgnored("the admission plug-in " + plugin);
    }
  }
  return options;
}

net::TlsContext TlsOf(const ApiServerArguments& arguments) {
  const auto read = [&](const std::string& named, const char* in_cert_dir) {
    return ReadFile(named.empty() ? std::filesystem::path(arguments.cert_dir) / in_cert_dir
                                  : std::filesystem::path(named));
  };
  Result<net::TlsContext> tls = net::TlsContext::ForServer(
      {read(arguments.certificate_file, "apiserver.crt"),
       read(arguments.key_file, "apiserver.key")},
      arguments.client_ca_file.empty() ? "" : ReadFile(arguments.client_ca_file));
  if (!tls.ok()) throw InputError(tls.status().message());
  return *std::move(tls);
}

int RunApiServer(const ApiServerArguments& arguments) {
  NoteIgnoredFlags(arguments.others);
  net::AllowManyConnections();
  net::RealClock clock;
  net::SignalCatcher signals(clock, {SIGINT, SIGTERM});
  Trace trace(clock);
  LoopbackWebhooks webhooks(clock);
  apiserver::ApiServer api_server(clock, Random(net::SecretSeed()), trace, OptionsOf(arguments));
  api_server.SetWebhookTransport(webhooks);
  SlowerWrites handler(clock, api_server);
  CertificateUsers users(api_server);
  const net::HttpServer server(
      clock, ListenOnLoopback(clock, "--bind-address", arguments.address, arguments.port), handler,
      {.tls = TlsOf(arguments),
       .refusal = kube::ToResponse,
       .log = cli::ConsoleLog(clock),
       .identify = std::bind_front(&CertificateUsers::Identify, &users)});
  clock.RunUntilSet(signals.caught());
  return cli::kExitPassed;
}

}  // namespace

cli::Command KubeApiServerProgram() {
  const auto arguments = std::make_shared<ApiServerArguments>();
  return {
      .name = "kube-apiserver",
      .summary = "Stand in for kube-apiserver under envtest",
      .example = "kube-apiserver --secure-port=6443 --cert-dir=certs --client-ca-file=ca.crt",
      .options =
          {
              {"--secure-port", "N", "The port (default 6443)", &arguments->port},
              {"--bind-address", "IP", "It must be 127.0.0.1", &arguments->address},
              {"--cert-dir", "DIR", "Where apiserver.crt and apiserver.key are",
               &arguments->cert_dir},
              {"--tls-cert-file", "FILE", "In place of apiserver.crt",
               &arguments->certificate_file},
              {"--tls-private-key-file", "FILE", "In place of apiserver.key", &arguments->key_file},
              {"--client-ca-file", "FILE", "Who signs clients' certificates",
               &arguments->client_ca_file},
              {"--authorization-mode", "MODES", "It must be RBAC", &arguments->authorization_modes},
              {"--enable-admission-plugins", "NAMES", "Beyond the default ones",
               &arguments->enabled_plugins},
              {"--disable-admission-plugins", "NAMES", "Of the default ones",
               &arguments->disabled_plugins},
          },
      .other_arguments = &arguments->others,
      .run = [arguments] { return RunApiServer(*arguments); }};
}

}  // namespace arcsim::envtest
