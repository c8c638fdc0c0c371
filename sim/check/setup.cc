#include "sim/check/setup.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/scenario/file_cache.h"

namespace arcsim::check {
namespace {

namespace fs = std::filesystem;
using charts::Chart;

charts::Installation InstallationOf(const sim::HelmRelease& chart, const std::string& release) {
  return {.chart = *chart.chart,
          .release = {release},
          .name = chart.name,
          .ns = chart.ns,
          .values = chart.values};
}

// A values file does not say which chart it is for, so it goes to the one that reads more of it.
Chart ChartFor(const Json& values) {
  const auto ignored_by = [&](Chart chart) {
    return std::ranges::count_if(charts::IgnoredValues({.chart = chart, .values = values}),
                                 [](const std::string& path) { return !Contains(path, "."); });
  };
  return ignored_by(Chart::kController) < ignored_by(Chart::kScaleSet) ? Chart::kController
                                                                       : Chart::kScaleSet;
}

std::string ReleaseNameFor(const fs::path& file, std::size_t scale_sets) {
  static const RE2 unfit("[^a-z0-9]+");
  std::string name = Lower(file.stem().string());
  RE2::GlobalReplace(&name, unfit, "-");
  name = Trim(ReplaceAll(name, "values", "").substr(0, 30), "-");
  if (name.empty()) name = "arc-runner-set";
  return scale_sets == 0 ? name : fmt::format("{}-{}", name, scale_sets + 1);
}

class SetupReader {
 public:
  explicit SetupReader(std::string ns) : ns_(std::move(ns)) {}

  void Read(const fs::path& path) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) {
      for (const fs::path& entry : sim::ListFolder(path)) {
        if (sim::IsManifestFile(entry) || fs::is_directory(entry, unknown)) Read(entry);
      }
      return;
    }
    for (YamlDocument& document : ReadYamlFile(path)) {
      const sim::Node node(std::move(document), path.string());
      if (node.Find("steps")) node.Fail("this is a scenario; use `arcsim run`");
      if (node.Find("kind") || node.Find("apiVersion")) {
        std::ranges::move(sim::ReadManifest(node), std::back_inserter(setup_.manifests));
      } else {
        AddValues(path, node);
      }
    }
  }

  Setup Finish(const std::string& release) {
    const bool has_controller = Find(IsController).has_value();
    const bool has_scale_set = !scale_sets_.empty() || Find(IsScaleSet);
    if (!has_controller && !controller_ && !has_scale_set) {
      throw InputError(
          "nothing to check: there are no values of ARC's charts, no AutoscalingRunnerSet and no "
          "controller");
    }
    ChooseRelease(release);
    if (!has_controller && !controller_) AssumeController();
    if (!has_scale_set) {
      scale_sets_.push_back({.chart = Chart::kScaleSet});
      setup_.notes.emplace_back("no scale set was given, so one with default values is installed");
    }
    if (controller_) setup_.charts.push_back(*controller_);
    if (ns_.empty()) ns_ = WatchedNamespace();
    for (sim::HelmRelease& scale_set : scale_sets_) {
      scale_set.ns = ns_;
      setup_.charts.push_back(scale_set);
    }
    for (sim::HelmRelease& chart : setup_.charts) {
      chart.version = setup_.release;
      chart = sim::WithDefaults(std::move(chart));
    }
    for (SharedJson& manifest : setup_.manifests) manifest = InNamespace(manifest);
    return std::move(setup_);
  }

 private:
  // As with several -f flags, a file goes over the one before it, unless it has a URL of its own.
  void AddValues(const fs::path& file, const sim::Node& node) {
    const Chart chart = ChartFor(node.json());
    if (chart == Chart::kController && !controller_) controller_ = {.chart = chart};
    const bool starts_anew =
        scale_sets_.empty() ||
        (Has(node.json(), "githubConfigUrl") && Has(scale_sets_.back().values, "githubConfigUrl"));
    if (chart == Chart::kScaleSet && starts_anew) {
      scale_sets_.push_back({.chart = chart, .name = ReleaseNameFor(file, scale_sets_.size())});
    }
    sim::HelmRelease& release = chart == Chart::kController ? *controller_ : scale_sets_.back();
    sim::MergeValues(release.values, node.json());
    setup_.sources[sim::WithDefaults(release).name] = file.string();
  }

  std::optional<kube::Object> Find(const std::function<bool(const kube::Object&)>& wanted) const {
    for (const SharedJson& manifest : setup_.manifests) {
      if (wanted(kube::Object(manifest))) return kube::Object(manifest);
    }
    return std::nullopt;
  }

  void ChooseRelease(const std::string& asked) {
    setup_.release = asked;
    for (const auto& is_ours : {IsController, IsScaleSet}) {
      const std::optional<kube::Object> ours = Find(is_ours);
      if (setup_.release.empty() && ours) setup_.release = ours->label("app.kubernetes.io/version");
    }
    if (setup_.release.empty()) setup_.release = releases::kDefaultVersion;
    if (releases::IsKnownVersion(setup_.release)) return;
    throw InputError(fmt::format("the manifests are of ARC {}, and arcsim models {}",
                                 setup_.release, Join(releases::Versions(), ", ")));
  }

  // It runs under whatever account the scale sets grant their rights to.
  void AssumeController() {
    Json account =
        scale_sets_.empty() ? Json() : At(scale_sets_.front().values, "controllerServiceAccount");
    const auto binding = Find([](const kube::Object& object) {
      return object.label("app.kubernetes.io/component") == "manager-role-binding" &&
             !Items(object.json(), "subjects").empty();
    });
    if (binding) account = Items(binding->json(), "subjects").front();
    controller_ = {.chart = Chart::kController, .ns = Text(account, "namespace")};
    if (!Text(account, "name").empty())
      controller_->values = {{"serviceAccount", {{"name", Text(account, "name")}}}};
    setup_.notes.emplace_back("no controller was given, so one with default values is installed");
  }

  std::string WatchedNamespace() const {
    const std::optional<kube::Object> deployed = Find(IsController);
    const std::string& watched =
        deployed ? deployed->label("actions.github.com/controller-watch-single-namespace")
                 : Text(controller_->values, "flags", "watchSingleNamespace");
    return watched.empty() ? "arc-runners" : watched;
  }

  // The server ignores the namespace of a kind that has none.
  SharedJson InNamespace(const SharedJson& manifest) const {
    const kube::Object object(manifest);
    if (!object.ns().empty() || object.kind() == kube::kCustomResourceDefinitions.kind)
      return manifest;
    Json placed = *manifest;
    placed["metadata"]["namespace"] = ns_;
    return Share(std::move(placed));
  }

  std::string ns_;
  Setup setup_;
  std::optional<sim::HelmRelease> controller_;
  std::vector<sim::HelmRelease> scale_sets_;
};

}  // namespace

bool IsController(const kube::Object& object) {
  return object.kind() == kube::kDeployments.kind &&
         std::ranges::any_of(
             Items(object.spec(), "template", "spec", "containers"), [](const Json& container) {
               return ContainsText(At(container, "args"), "--auto-scaling-runner-set-only");
             });
}

bool IsScaleSet(const kube::Object& object) { return object.kind() == "AutoscalingRunnerSet"; }

Setup ReadSetup(const Strings& paths, const std::string& release, const std::string& ns) {
  SetupReader reader(ns);
  for (const std::string& path : paths) reader.Read(path);
  return reader.Finish(release);
}

std::vector<kube::Object> ObjectsOf(const Setup& setup) {
  std::vector<kube::Object> objects(setup.manifests.begin(), setup.manifests.end());
  for (const sim::HelmRelease& chart : setup.charts) {
    charts::Installation installation = InstallationOf(chart, setup.release);
    for (const kube::Object& object : objects) {
      if (IsController(object)) installation.deployments.push_back(object.shared());
    }
    Result<charts::Manifests> rendered = charts::Render(installation);
    if (!rendered.ok())
      throw InputError({Lookup(setup.sources, chart.name)}, rendered.status().message());
    for (Json& object : rendered->objects) objects.emplace_back(Share(std::move(object)));
  }
  return objects;
}

Strings IgnoredValueNotes(const Setup& setup, const std::string& release) {
  Strings notes;
  for (const sim::HelmRelease& chart : setup.charts) {
    for (const std::string& path : charts::IgnoredValues(InstallationOf(chart, release))) {
      notes.push_back(fmt::format("{}: ARC {} ignores the value {}",
                                  Lookup(setup.sources, chart.name), release, path));
    }
  }
  return notes;
}

}  // namespace arcsim::check
