#include "controller/scaleset/access/github_access.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "controller/runtime/panic.h"
#include "controller/scaleset/access/certificates.h"
#include "controller/scaleset/access/proxy_config.h"
#include "controller/scaleset/objects/secrets.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

// Checks a Secret as releases without secretResolver do for the controller's own calls.
Result<actions::Credentials> CheckedCredentials(const StringMap& data) {
  if (data.empty()) {
    return Status::Error("must provide secret data with either PAT or GitHub App Auth");
  }
  const std::string& token = Lookup(data, "github_token");
  const std::string& app = Lookup(data, "github_app_id");
  const std::string& installation = Lookup(data, "github_app_installation_id");
  const std::string& key = Lookup(data, "github_app_private_key");
  const bool has_app = !app.empty() && !installation.empty() && !key.empty();
  if (has_app && !token.empty()) {
    return Status::Error(
        "must provide secret with only PAT or GitHub App Auth to avoid ambiguity "
        "in client behavior");
  }
  if (!token.empty()) return actions::Credentials{.token = token};
  if (!has_app)
    return Status::Error("neither PAT nor GitHub App Auth credentials provided in secret");
  ARCSIM_TRY(actions::ParseGoInt(app));
  ARCSIM_ASSIGN(const std::int64_t installation_id, actions::ParseGoInt(installation));
  return actions::Credentials{
      .app_id = app, .installation_id = installation_id, .private_key = key};
}

}  // namespace

Result<actions::Credentials> UncheckedCredentials(const StringMap& data) {
  for (const std::string_view key : {"github_app_id", "github_app_installation_id"}) {
    if (!data.contains(key)) continue;
    ARCSIM_TRY(actions::ParseGoInt(Lookup(data, key))
                   .WithContext(fmt::format("failed to convert {} to int", key)));
  }
  return actions::Credentials{
      .token = Lookup(data, "github_token"),
      .app_id = Lookup(data, "github_app_id"),
      .installation_id = ParseInt(Lookup(data, "github_app_installation_id")).value_or(0),
      .private_key = Lookup(data, "github_app_private_key")};
}

GitHubAccess::GitHubAccess(Process& process, kube::Client& kube, const releases::Release& release,
                           const Settings& settings)
    : process_(process), kube_(kube), settings_(settings), clients_(process, release) {}

Task<Result<GitHubClient>> GitHubAccess::ClientFor(GitHubSpec spec) {
  Task<Result<actions::ClientOptions>> reading =
      settings_.traits.secret_resolver ? ResolveOptions(spec) : ReadOptionsFromSecret(spec);
  ARCSIM_CO_ASSIGN(actions::ClientOptions options, co_await reading);
  options.config_url = spec.url();
  co_return clients_.Get(spec.object().ns(), std::move(options));
}

Task<Result<actions::Credentials>> GitHubAccess::CredentialsOf(GitHubSpec spec) {
  ARCSIM_CO_ASSIGN(const SecretStore store,
                   (co_await OpenStore(spec)).WithContext("failed to get resolver for object"));
  co_return (co_await ReadCredentials(store, spec.secret_name()))
      .WithContext("failed to resolve app config");
}

Task<Result<actions::ClientOptions>> GitHubAccess::ResolveOptions(GitHubSpec spec) {
  actions::ClientOptions options;
  ARCSIM_CO_ASSIGN(const SecretStore store,
                   (co_await OpenStore(spec)).WithContext("failed to get resolver for object"));
  ARCSIM_CO_ASSIGN(options.credentials, (co_await ReadCredentials(store, spec.secret_name()))
                                            .WithContext("failed to resolve app config"));
  if (!spec.proxy().is_null()) {
    const auto read_login = [&](std::string name, const std::string& /*scheme*/) {
      return ReadProxyLogin(store, std::move(name));
    };
    ARCSIM_CO_ASSIGN(options.proxy, co_await ResolveProxy(spec.proxy(), read_login));
  }
  ARCSIM_CO_TRY(co_await ReadCertificates(spec, options));
  co_return options;
}

Task<Result<actions::ClientOptions>> GitHubAccess::ReadOptionsFromSecret(GitHubSpec spec) {
  constexpr std::string_view kOptionsFailed = "failed to get actions client options";
  const std::string& ns = spec.object().ns();
  const bool of_scale_set = spec.object().kind() == names::kScaleSets.kind;
  ARCSIM_CO_ASSIGN(const kube::Object secret,
                   (co_await kube_.Get(kube::kSecrets, {ns, spec.secret_name()}))
                       .WithContext(of_scale_set ? "failed to find GitHub config secret"
                                                 : "failed to get secret"));
  actions::ClientOptions options;
  const bool of_runner_set = spec.object().kind() == names::kRunnerSets.kind;
  const ProxyLoginReader logins =
      LoginsFromSecrets(kube_, ns, of_runner_set ? "secret" : "proxy secret");
  ARCSIM_CO_ASSIGN(options.proxy, (co_await ResolveProxy(spec.proxy(), logins))
                                      .WithContext("failed to get proxy func")
                                      .WithContext(kOptionsFailed));
  ARCSIM_CO_TRY((co_await ReadCertificates(spec, options)).WithContext(kOptionsFailed));
  ARCSIM_CO_ASSIGN(options.credentials, CheckedCredentials(DecodeSecretData(secret)));
  co_return options;
}

Task<Result<GitHubAccess::SecretStore>> GitHubAccess::OpenStore(GitHubSpec spec) {
  SecretStore store{.ns = spec.object().ns()};
  const std::string& type = Text(spec.vault(), "type");
  if (type.empty()) co_return store;

  ARCSIM_CO_ASSIGN(actions::ProxySettings proxy,
                   (co_await ResolveProxy(At(spec.vault(), "proxy"),
                                          LoginsFromSecrets(kube_, store.ns, "secret")))
                       .WithContext("failed to create proxy config"));
  if (type != "azure_key_vault") co_return Status::Error("unknown vault type " + Quote(type));
  const Json& azure = At(spec.vault(), "azureKeyVault");
  if (azure.is_null()) throw runtime::Panic::NilPointer();
  store.vault = {.url = Text(azure, "url"),
                 .tenant_id = Text(azure, "tenantId"),
                 .client_id = Text(azure, "clientId"),
                 .certificate_path = Text(azure, "certificatePath"),
                 .proxy = std::move(proxy)};
  ARCSIM_CO_TRY(store.vault->Validate(process_).WithContext(
      "failed to create Azure Key Vault client: failed to validate config"));
  co_return store;
}

Task<Result<actions::Credentials>> GitHubAccess::ReadCredentials(const SecretStore& store,
                                                                 std::string name) {
  if (store.vault) {
    ARCSIM_CO_ASSIGN(const std::string text, co_await ReadVault(store, std::move(name)));
    co_return actions::CredentialsFromVault(text);
  }
  ARCSIM_CO_ASSIGN(const StringMap data, co_await ReadSecret(store, std::move(name)));
  co_return actions::CredentialsFromSecret(data);
}

Task<Result<StringMap>> GitHubAccess::ReadProxyLogin(const SecretStore& store, std::string name) {
  constexpr std::string_view kLoginFailed = "failed to resolve proxy credentials";
  if (!store.vault)
    co_return (co_await ReadSecret(store, std::move(name))).WithContext(kLoginFailed);
  ARCSIM_CO_ASSIGN(const std::string text,
                   (co_await ReadVault(store, std::move(name))).WithContext(kLoginFailed));
  ARCSIM_CO_ASSIGN(
      const Json login,
      ParseJson(text).WithContext("failed to unmarshal info").WithContext(kLoginFailed));
  co_return ToStringMap(login);
}

// ARC drops the cause, so a missing Secret and a missing RBAC verb give the same error.
Task<Result<StringMap>> GitHubAccess::ReadSecret(const SecretStore& store, std::string name) {
  const kube::Key key{store.ns, std::move(name)};
  const Result<kube::Object> secret = co_await kube_.Get(kube::kSecrets, key);
  if (secret.ok()) co_return DecodeSecretData(*secret);
  co_return Status::Error("failed to get kubernetes secret: " + Quote(key.ToString()));
}

Task<Result<std::string>> GitHubAccess::ReadVault(const SecretStore& store, std::string name) {
  co_return (co_await actions::ReadVaultSecret(process_, *store.vault, std::move(name)))
      .WithContext("failed to resolve secret");
}

Task<Status> GitHubAccess::ReadCertificates(GitHubSpec spec, actions::ClientOptions& options) {
  if (spec.tls().is_null()) co_return Status();
  ARCSIM_CO_ASSIGN(options.root_cas,
                   (co_await ReadRootCertificates(kube_, spec.object().ns(), spec.tls()))
                       .WithContext("failed to get tls config"));
  co_return Status();
}

}  // namespace arcsim::scaleset
