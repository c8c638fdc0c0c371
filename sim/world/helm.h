#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/charts/charts.h"
#include "sim/world/world.h"

namespace arcsim::sim {

struct HelmRelease {
  // A built-in chart, or else the path of a real one. Both are set for a real copy of ARC's charts.
  std::optional<charts::Chart> chart;
  std::filesystem::path chart_path;
  std::string name;
  std::string ns;
  std::string version;
  Json values = Json::object();
};

// Fills in the name, the namespace and the values that a chart has by default in a scenario.
HelmRelease WithDefaults(HelmRelease release);

// Merges values as Helm does: maps merge, and anything else replaces, even null.
void MergeValues(Json& values, const Json& overlay);

// Renders the release's chart, from wherever a world with these options takes it. `deployments` are
// the cluster's, which a chart may look up.
Result<charts::Manifests> RenderRelease(const HelmRelease& release, const WorldOptions& options,
                                        const std::vector<SharedJson>& deployments);

// Installs, upgrades and uninstalls charts as Helm 3 does, without waiting and without hooks.
class Helm {
 public:
  struct Upgrade {
    std::string version;               // Empty keeps it.
    std::filesystem::path chart_path;  // Empty keeps it.
    Json values = Json::object();
  };

  explicit Helm(World& world) : world_(world) {}

  Task<Status> Install(kube::Client& client, HelmRelease release);
  // A key needs its namespace only if two releases have the name.
  Task<Status> UpgradeRelease(kube::Client& client, kube::Key key, Upgrade upgrade);
  Task<Status> Uninstall(kube::Client& client, kube::Key key);

 private:
  struct Installed {
    HelmRelease release;
    std::vector<SharedJson> manifests;
  };

  Result<kube::Key> FindRelease(const kube::Key& key) const;
  Result<charts::Manifests> Render(const HelmRelease& release) const;
  Result<std::vector<SharedJson>> AddOwnership(const HelmRelease& release,
                                               std::vector<Json> objects) const;
  Task<Status> Deploy(kube::Client& client, HelmRelease release, std::vector<Json> objects);

  World& world_;
  std::map<kube::Key, Installed> installed_;
};

}  // namespace arcsim::sim
