#include "sim/commands/programs/cluster_transport.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/commands/common/console.h"

namespace arcsim::programs {
namespace {

// The program is told that this is its API server. It never resolves, so no real host has it.
constexpr std::string_view kInClusterHost = "kubernetes.invalid";
// As client-go, which picks up a rotated token within this time.
constexpr Duration kTokenFileLifetime = 1min;

net::ClusterAccess InClusterAccess(const StringMap& env, const std::filesystem::path& folder) {
  const std::string& host = Lookup(env, "KUBERNETES_SERVICE_HOST");
  const std::string& port = Lookup(env, "KUBERNETES_SERVICE_PORT");
  if (host.empty() || port.empty()) {
    throw InputError("no cluster to talk to: give --kubeconfig, set KUBECONFIG, or run in a pod");
  }
  net::ClusterAccess access{
      .server = fmt::format("https://{}:{}", Contains(host, ":") ? "[" + host + "]" : host, port),
      .token_file = folder / "token"};
  if (std::filesystem::exists(folder / "ca.crt")) {
    access.tls = {.root_cas = ReadFile(folder / "ca.crt"), .system_roots = false};
  }
  if (std::filesystem::exists(folder / "namespace"))
    access.ns = Trim(ReadFile(folder / "namespace"));
  return access;
}

}  // namespace

net::ClusterAccess FindCluster(const std::string& kubeconfig, const StringMap& env,
                               const std::filesystem::path& account_folder) {
  if (!kubeconfig.empty()) return net::ReadKubeconfig(kubeconfig);
  Strings files = Split(Lookup(env, "KUBECONFIG"), ':');
  std::erase(files, "");
  if (files.size() > 1) {
    throw InputError("KUBECONFIG names several files; choose one with --kubeconfig");
  }
  return files.empty() ? InClusterAccess(env, account_folder) : net::ReadKubeconfig(files.front());
}

ClusterTransport::ClusterTransport(net::RealClock& clock, net::ClusterAccess access)
    : clock_(clock),
      access_(std::move(access)),
      dialing_(std::make_shared<const Dialing>(Dialing{.proxy = access_.proxy})),
      client_(clock) {
  const std::optional<Url> server = ParseUrl(access_.server);
  if (!server) throw InputError(fmt::format("the server {} is not a URL", Quote(access_.server)));
  server_ = *server;
  if (server_.path.ends_with('/')) server_.path.pop_back();
  if (const Status set = client_.SetTls(server_.origin(), access_.tls); !set.ok()) {
    throw InputError(set.message());
  }
  ReadTokenFile();
}

void ClusterTransport::SetInClusterConfig(Process& process) const {
  process.env["KUBERNETES_SERVICE_HOST"] = kInClusterHost;
  process.env["KUBERNETES_SERVICE_PORT"] = "443";
  const std::string folder(kServiceAccountFolder);
  process.files[folder + "/token"] = "replaced-on-the-way";
  process.files[folder + "/ca.crt"] = access_.tls.root_cas;
  process.files[folder + "/namespace"] = access_.ns.empty() ? "default" : access_.ns;
}

Task<Result<Response>> ClusterTransport::Send(Request request) {
  if (const std::optional<Url> url = ParseUrl(request.origin);
      url && url->hostname() == kInClusterHost) {
    request.origin = server_.origin();
    request.path.insert(0, server_.path);
    request.dialing = dialing_;
    AddCredentials(request.headers);
  }
  return client_.Send(std::move(request));
}

void ClusterTransport::ReadTokenFile() {
  token_read_ = clock_.Now();
  if (!access_.token_file.empty()) access_.token = Trim(ReadFile(access_.token_file));
}

void ClusterTransport::AddCredentials(Params& headers) {
  try {
    if (clock_.Now() - token_read_ >= kTokenFileLifetime) ReadTokenFile();
  } catch (const InputError& error) {
    cli::ConsoleLog(clock_).Warn(fmt::format("keeping the last token: {}", error.what()));
  }
  Params replaced;
  for (const auto& [name, value] : headers) {
    if (name != "authorization") replaced.Add(name, value);
  }
  // As in client-go, a token is never sent in the clear.
  if (server_.scheme == "https" && !access_.token.empty()) {
    replaced.Add("authorization", "Bearer " + access_.token);
  }
  if (!access_.impersonated_user.empty())
    replaced.Add("impersonate-user", access_.impersonated_user);
  for (const std::string& group : access_.impersonated_groups)
    replaced.Add("impersonate-group", group);
  headers = std::move(replaced);
}

}  // namespace arcsim::programs
