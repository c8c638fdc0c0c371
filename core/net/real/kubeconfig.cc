#include "core/net/real/kubeconfig.h"

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/net/url.h"
#include "core/yaml_writer/yaml_writer.h"

namespace arcsim::net {
namespace {

class KubeconfigFile {
 public:
  explicit KubeconfigFile(const std::filesystem::path& path)
      : path_(path), config_(ParseYamlValue(ReadFile(path), path.string())) {}

  ClusterAccess Current() const {
    const std::string& current = Text(config_, "current-context");
    if (current.empty()) Refuse("there is no current-context");
    const Json& context = Named("context", current);
    ClusterAccess access{.ns = Text(context, "namespace")};
    ReadCluster(Named("cluster", Text(context, "cluster")), access);
    if (const std::string& user = Text(context, "user"); !user.empty()) {
      ReadUser(Named("user", user), access);
    }
    return access;
  }

 private:
  [[noreturn]] void Refuse(std::string cause) const {
    throw InputError({.file = path_.string()}, std::move(cause));
  }

  const Json& Named(const std::string& kind, const std::string& name) const {
    const Json& entry = FindItem(At(config_, kind + "s"), "name", name);
    if (entry.is_null()) Refuse(fmt::format("there is no {} named {}", kind, Quote(name)));
    return At(entry, kind);
  }

  std::filesystem::path ResolvePath(const std::string& file) const {
    return path_.parent_path() / file;
  }

  // What is given in base64 as KEY-data, or else in the file that KEY names, or else "".
  std::string Content(const Json& section, const std::string& key) const {
    if (const std::string& data = Text(section, key + "-data"); !data.empty()) {
      std::optional<std::string> decoded = DecodeBase64(data);
      if (!decoded) Refuse(key + "-data is not base64");
      return *std::move(decoded);
    }
    const std::string& file = Text(section, key);
    return file.empty() ? "" : ReadFile(ResolvePath(file));
  }

  void ReadCluster(const Json& cluster, ClusterAccess& access) const {
    access.server = Text(cluster, "server");
    const std::optional<Url> url = ParseUrl(access.server);
    if (!url || (url->scheme != "http" && url->scheme != "https")) {
      Refuse(fmt::format("the server {} is not an http or https URL", Quote(access.server)));
    }
    access.proxy = Text(cluster, "proxy-url");
    access.tls.root_cas = Content(cluster, "certificate-authority");
    access.tls.system_roots = access.tls.root_cas.empty();
    access.tls.insecure = Flag(cluster, "insecure-skip-tls-verify");
    access.tls.server_name = Text(cluster, "tls-server-name");
  }

  void ReadUser(const Json& user, ClusterAccess& access) const {
    for (const char* unsupported : {"exec", "auth-provider", "username"}) {
      if (!Has(user, unsupported)) continue;
      Refuse(fmt::format("a user with {} is not supported; use a token or a client certificate",
                         Quote(unsupported)));
    }
    access.token = Text(user, "token");
    if (const std::string& file = Text(user, "tokenFile"); !file.empty()) {
      access.token_file = ResolvePath(file);
    }
    KeyPair identity{Content(user, "client-certificate"), Content(user, "client-key")};
    if (identity.certificate.empty() != identity.key.empty()) {
      Refuse("a client certificate and its key must be given together");
    }
    if (!identity.key.empty()) access.tls.identity = std::move(identity);
    access.impersonated_user = Text(user, "as");
    access.impersonated_groups = ToStrings(At(user, "as-groups"));
  }

  std::filesystem::path path_;
  Json config_;
};

}  // namespace

ClusterAccess ReadKubeconfig(const std::filesystem::path& path) {
  return KubeconfigFile(path).Current();
}

std::string FormatKubeconfig(const std::string& name, const std::string& server,
                             const std::string& ca, const std::string& token) {
  const auto list_of_one = [&](const char* kind, const Json& content) {
    return Json::array({{{"name", name}, {kind, content}}});
  };
  const Json cluster = {{"server", server}, {"certificate-authority-data", EncodeBase64(ca)}};
  return FormatYaml({{"apiVersion", "v1"},
                     {"kind", "Config"},
                     {"current-context", name},
                     {"clusters", list_of_one("cluster", cluster)},
                     {"users", list_of_one("user", {{"token", token}})},
                     {"contexts", list_of_one("context", {{"cluster", name}, {"user", name}})}});
}

}  // namespace arcsim::net
