#include <fmt/format.h>

#include "controller/charts/crds/legacy_crds.h"
#include "controller/charts/definition.h"
#include "controller/charts/helm.h"
#include "controller/charts/legacy_access.h"
#include "controller/charts/manifest.h"
#include "controller/charts/operator_chart.h"
#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "core/base/encoding.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

constexpr std::string_view kCredentialsFolder = "/etc/actions-runner-controller";

struct LegacyRelease {
  std::string_view chart;
  std::string_view controller;
  // It has values for leader election and a registry mirror.
  bool has_election_and_mirror_values;
  LegacyCrdTraits crds;
};

constexpr LegacyRelease kLegacyReleases[] = {
    {"0.12.7", "0.19.0", false, {.prunes_containers = true}},
    {"0.13.0", "0.20.0", true, {.has_short_names = true}},
};

const LegacyRelease& LegacyReleaseOf(const releases::Release& release) {
  const auto* found = std::ranges::find(kLegacyReleases, release.version, &LegacyRelease::chart);
  ARCSIM_CHECK(found != std::end(kLegacyReleases));
  return *found;
}

// Upstream's chart expects the Secret to exist. This one makes it, so that it works as installed.
Json LegacyDefaults(const releases::Release& /*release*/) {
  Json defaults = Json::parse(R"({
    "replicaCount": 1,
    "syncPeriod": "10m",
    "enableLeaderElection": true,
    "authSecret": {"create": true, "name": "controller-manager"},
    "image": {
      "dindSidecarRepositoryAndTag": "docker:dind",
      "pullPolicy": "IfNotPresent"
    },
    "serviceAccount": {"create": true},
    "service": {"type": "ClusterIP"},
    "metrics": {
      "port": 8443,
      "proxy": {
        "enabled": true,
        "image": {"repository": "quay.io/brancz/kube-rbac-proxy", "tag": "v0.10.0"}
      }
    }
  })");
  defaults["image"]["repository"] = names::kLegacyControllerImage;
  defaults["image"]["actionsRunnerRepositoryAndTag"] = names::kLegacyRunnerImage;
  return defaults;
}

ValueTable LegacyValues(const releases::Release& release) {
  ValueTable table = OperatorValues();
  table.Add(ValueType::kMaps, {"topologySpreadConstraints"});
  table.Add(ValueType::kMap, {"env"});
  table.Add(ValueType::kScalar,
            {"syncPeriod", "logLevel", "githubAPICacheDuration", "githubEnterpriseServerURL",
             "service.type", "scope.singleNamespace", "scope.watchNamespace",
             "image.actionsRunnerRepositoryAndTag", "image.dindSidecarRepositoryAndTag"});
  table.AddUnder({"metrics"}, ValueType::kScalar,
                 {"port", "proxy.enabled", "proxy.image.repository", "proxy.image.tag"});
  table.AddUnder({"authSecret"}, ValueType::kScalar,
                 {"create", "name", "github_token", "github_app_id", "github_app_installation_id",
                  "github_app_private_key"});
  if (LegacyReleaseOf(release).has_election_and_mirror_values) {
    table.Add(ValueType::kScalar,
              {"enableLeaderElection", "leaderElectionId", "dockerRegistryMirror"});
  }
  return table;
}

class LegacyRenderer {
 public:
  explicit LegacyRenderer(const Context& context)
      : context_(context),
        release_(LegacyReleaseOf(context.installation.release)),
        name_(FullName(context, names::kLegacyChart)),
        proxied_(IsSet(context.value("metrics", "proxy", "enabled"))),
        metrics_port_(Unquoted(context.value("metrics", "port"))) {
    const Json& secret = context.value("authSecret", "name");
    secret_ = IsSet(secret) ? Print(secret) : name_;
    selector_ = {{names::kNameLabel, AppName(context, names::kLegacyChart)},
                 {names::kInstanceLabel, context.installation.name}};
    labels_ = selector_;
    labels_["helm.sh/chart"] = fmt::format("{}-{}", names::kLegacyChart, release_.chart);
    labels_[names::kVersionLabel] = release_.controller;
    labels_[names::kManagedByLabel] = "Helm";
    Overlay(labels_, context.value("labels"));
  }

  Manifests Render() const {
    const bool makes_account = IsSet(context_.value("serviceAccount", "create"));
    kube::Key account = {context_.ns, Text(context_.values, "serviceAccount", "name")};
    if (account.name.empty()) account.name = makes_account ? name_ : "default";
    const kube::Key webhook = {context_.ns, name_.substr(0, 55) + "-webhook"};

    std::vector<Json> objects = LegacyRoles(name_, account, proxied_);
    if (makes_account) objects.push_back(NewOperatorAccount(context_, account, labels_));
    if (IsSet(context_.value("authSecret", "create"))) objects.push_back(Credentials());
    objects.push_back(Service(
        name_.substr(0, 47) + "-metrics-service",
        {{"name", "metrics-port"}, {"port", metrics_port_}, {"targetPort", "metrics-port"}}));
    objects.push_back(
        Service(webhook.name,
                {{"name", "https"}, {"port", 443}, {"targetPort", 9443}, {"protocol", "TCP"}}));
    CopyIfSet(objects.back()["spec"], context_.value("service"), {"type"});
    objects.push_back(Deployment(account.name));
    for (Json& hooks : LegacyWebhooks(name_, webhook)) objects.push_back(std::move(hooks));
    return {.crds = LegacyCrds(release_.crds), .objects = std::move(objects)};
  }

 private:
  Json Labelled(const kube::Resource& resource, const std::string& name) const {
    Json object = NewManifest(resource, {context_.ns, name});
    object["metadata"]["labels"] = labels_;
    return object;
  }

  Json Credentials() const {
    Json secret = Labelled(kube::kSecrets, secret_);
    secret["type"] = "Opaque";
    Json& data = secret["data"];
    for (const auto& [key, value] : Entries(context_.values, "authSecret")) {
      if (key.starts_with("github_") && IsSet(value)) data[key] = EncodeBase64(Print(value));
    }
    if (data.empty()) data["github_token"] = EncodeBase64("ghp_arcsim");
    return secret;
  }

  Json Service(const std::string& name, Json port) const {
    Json service = Labelled(kube::kServices, name);
    service["spec"]["selector"] = selector_;
    service["spec"]["ports"].push_back(std::move(port));
    return service;
  }

  Json Deployment(const std::string& account) const {
    Json pod = {{"serviceAccountName", account}, {"securityContext", Json::object()}};
    pod["containers"].push_back(Manager());
    if (proxied_) pod["containers"].push_back(MetricsProxy());
    Json credentials = {{"name", "secret"}};
    credentials["secret"]["secretName"] = secret_;
    pod["volumes"] = {std::move(credentials), EmptyDir("tmp")};

    Json deployment =
        NewOperatorDeployment(context_, {context_.ns, name_}, selector_, nullptr, std::move(pod));
    deployment["metadata"]["labels"] = labels_;
    deployment["spec"]["replicas"] = Unquoted(context_.value("replicaCount"));
    return deployment;
  }

  Json Container(std::string_view name, const std::string& image, const Strings& args) const {
    Json container = {{"name", name},
                      {"image", image},
                      {"args", args},
                      {"resources", Json::object()},
                      {"securityContext", Json::object()}};
    PutIfSet(container, "imagePullPolicy", context_.value("image", "pullPolicy"));
    CopyIfSet(container, context_.values, {"resources", "securityContext"});
    return container;
  }

  Json Manager() const {
    Json manager =
        Container(names::kControllerContainer,
                  ManagerImage(context_, fmt::format("v{}", release_.controller)), Arguments());
    manager["command"].push_back(names::kControllerExecutable);
    manager["env"] = Env();
    manager["ports"].push_back(TcpPort("webhook-server", 9443));
    if (!proxied_) manager["ports"].push_back(TcpPort("metrics-port", metrics_port_));
    manager["volumeMounts"] = {Mount("secret", kCredentialsFolder), Mount("tmp", "/tmp")};
    manager["volumeMounts"][0]["readOnly"] = true;
    return manager;
  }

  Strings Arguments() const {
    Strings args = {"--metrics-addr=" +
                    (proxied_ ? "127.0.0.1:8080" : "0.0.0.0:" + Print(metrics_port_))};
    const auto add = [&](std::string_view flag, const auto&... keys) {
      const Json& value = context_.value(keys...);
      if (IsSet(value)) args.push_back(fmt::format("--{}={}", flag, Print(value)));
    };
    if (!release_.has_election_and_mirror_values || IsSet(context_.value("enableLeaderElection"))) {
      args.emplace_back("--enable-leader-election");
    }
    add("leader-election-id", "leaderElectionId");
    add("sync-period", "syncPeriod");
    add("docker-image", "image", "dindSidecarRepositoryAndTag");
    add("runner-image", "image", "actionsRunnerRepositoryAndTag");
    add("docker-registry-mirror", "dockerRegistryMirror");
    if (IsSet(context_.value("scope", "singleNamespace"))) {
      const Json& watched = context_.value("scope", "watchNamespace");
      args.push_back("--watch-namespace=" + (IsSet(watched) ? Print(watched) : context_.ns));
    }
    add("github-api-cache-duration", "githubAPICacheDuration");
    add("log-level", "logLevel");
    return args;
  }

  Json Env() const {
    Json env;
    if (const Json& url = context_.value("githubEnterpriseServerURL"); IsSet(url)) {
      env.push_back(EnvVar("GITHUB_ENTERPRISE_URL", url));
    }
    for (const char* name : {"GITHUB_TOKEN", "GITHUB_APP_ID", "GITHUB_APP_INSTALLATION_ID"}) {
      Json variable = {{"name", name}};
      variable["valueFrom"]["secretKeyRef"] = {
          {"name", secret_}, {"key", Lower(name)}, {"optional", true}};
      env.push_back(std::move(variable));
    }
    env.push_back(EnvVar("GITHUB_APP_PRIVATE_KEY",
                         fmt::format("{}/github_app_private_key", kCredentialsFolder)));
    for (const auto& [name, value] : Entries(context_.values, "env")) {
      env.push_back(EnvVar(name, Print(value)));
    }
    return env;
  }

  Json MetricsProxy() const {
    const Json& image = context_.value("metrics", "proxy", "image");
    Json proxy =
        Container("kube-rbac-proxy", Print(At(image, "repository")) + ":" + Print(At(image, "tag")),
                  {"--secure-listen-address=0.0.0.0:" + Print(metrics_port_),
                   "--upstream=http://127.0.0.1:8080/", "--logtostderr=true", "--v=10"});
    proxy["ports"].push_back({{"name", "metrics-port"}, {"containerPort", metrics_port_}});
    return proxy;
  }

  const Context& context_;
  const LegacyRelease& release_;
  std::string name_;
  bool proxied_;
  Json metrics_port_;
  std::string secret_;
  Json selector_;
  Json labels_;
};

}  // namespace

const Strings& LegacyChartVersions() {
  static const Strings kVersions = [] {
    Strings versions;
    for (const LegacyRelease& release : kLegacyReleases) versions.emplace_back(release.chart);
    return versions;
  }();
  return kVersions;
}

Definition LegacyChart() {
  return {LegacyDefaults, LegacyValues, [](const Context& context) -> Result<Manifests> {
            ARCSIM_TRY(RequireMaps(context.values,
                                   {"serviceAccount", "authSecret", "image", "metrics.proxy"}));
            return LegacyRenderer(context).Render();
          }};
}

}  // namespace arcsim::charts
