#include "sim/setup/setup.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "sim/scenario/file_cache.h"

namespace arcsim::setup {
namespace {

namespace fs = std::filesystem;
using charts::Chart;

std::ptrdiff_t KeysReadBy(Chart chart, const Json& values) {
  return std::ssize(values) -
         std::ranges::count_if(charts::IgnoredValues({.chart = chart, .values = values}),
                               [](const std::string& path) { return !Contains(path, "."); });
}

// Helm and Kustomize keep these beside the files that they describe.
bool IsToolFile(const fs::path& file) {
  return IsOneOf(file.stem().string(), {"Chart", "kustomization"});
}

// An export from a live cluster includes these objects, which ARC created and the user did not.
bool IsMadeByArc(const kube::Object& object) {
  return IsOneOf(object.kind(),
                 {names::kListeners.kind, names::kRunnerSets.kind, names::kRunners.kind});
}

std::string ReleaseNameFor(const fs::path& file, std::size_t scale_sets) {
  static const RE2 not_allowed("[^a-z0-9]+");
  std::string name = Lower(file.stem().string());
  RE2::GlobalReplace(&name, not_allowed, "-");
  name = Trim(ReplaceAll(name, "values", "").substr(0, 30), "-");
  if (name.empty()) name = "arc-runner-set";
  return scale_sets == 0 ? name : fmt::format("{}-{}", name, scale_sets + 1);
}

class SetupReader {
 public:
  SetupReader(std::string ns, std::string charts) : ns_(std::move(ns)) {
    setup_.world.charts = std::move(charts);
  }

  void Read(const fs::path& path) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) {
      for (const fs::path& entry : sim::ListFolder(path)) {
        if (sim::IsManifestFile(entry) && IsToolFile(entry)) {
          setup_.notes.push_back(entry.string() + " is skipped: check what that tool renders");
        } else if (sim::IsManifestFile(entry) || fs::is_directory(entry, unknown)) {
          Read(entry);
        }
      }
      return;
    }
    for (YamlDocument& document : ReadYamlFile(path)) {
      const sim::Node node(std::move(document), path.string());
      if (node.Find("steps")) node.Fail("this is a scenario; use `arcsim run`");
      if (node.Find("kind") || node.Find("apiVersion")) {
        for (const SharedJson& manifest : sim::ReadManifest(node))
          AddManifest(kube::Object(manifest));
      } else {
        AddValuesFile(path, node);
      }
    }
  }

  Setup Finish(const std::string& release) {
    const bool has_controller = Find(names::IsControllerDeployment).has_value();
    const bool has_scale_set = !scale_sets_.empty() || Find(IsScaleSet);
    if (!has_controller && !reads_values_ && !Find(IsScaleSet)) {
      throw InputError(
          "nothing to check: there are no values of ARC's charts, no AutoscalingRunnerSet and no "
          "controller");
    }
    ChooseRelease(release);
    if (!has_controller && !controller_) {
      controller_ = {{.chart = Chart::kController}};
      setup_.notes.emplace_back("no controller was given, so one with default values is installed");
    }
    if (controller_) PlaceController();
    if (!has_scale_set) {
      scale_sets_.push_back({{.chart = Chart::kScaleSet}});
      setup_.notes.emplace_back("no scale set was given, so one with default values is installed");
    }
    if (controller_) setup_.charts.push_back(*controller_);
    if (ns_.empty()) ns_ = WatchedNamespace();
    for (Install& scale_set : scale_sets_) {
      scale_set.ns = ns_;
      setup_.charts.push_back(scale_set);
    }
    for (Install& chart : setup_.charts) {
      chart.version = setup_.release;
      static_cast<sim::HelmRelease&>(chart) = sim::WithDefaults(chart);
    }
    for (SharedJson& manifest : setup_.manifests) manifest = InNamespace(manifest);
    return std::move(setup_);
  }

 private:
  void AddManifest(const kube::Object& object) {
    const std::string what = object.kind() + " " + object.name();
    if (IsMadeByArc(object)) {
      setup_.notes.push_back(what + " is skipped: the controller makes its own");
    } else if (IsScaleSet(object) && object.annotations().contains(names::kScaleSetIdAnnotation)) {
      setup_.notes.push_back(what + " is registered anew, since its id is that of another GitHub");
      Json unregistered = object.json();
      unregistered["metadata"]["annotations"].erase(names::kScaleSetIdAnnotation);
      setup_.manifests.push_back(Share(std::move(unregistered)));
    } else {
      setup_.manifests.push_back(object.shared());
    }
  }

  // A values file does not say which chart it is for, so it goes to the one that reads more of it.
  // A wrapper chart's file has each chart's values under that chart's name.
  void AddValuesFile(const fs::path& file, const sim::Node& node) {
    const Json& values = node.ToMap();
    if (const auto legacy = node.Find("authSecret")) {
      legacy->Fail("these are values of the legacy chart, which only a scenario can install");
    }
    const auto wrapped_controller = node.Find(std::string(names::kControllerChart));
    const auto wrapped_scale_set = node.Find(std::string(names::kScaleSetChart));
    if (wrapped_controller) AddValues(file, Chart::kController, *wrapped_controller);
    if (wrapped_scale_set) AddValues(file, Chart::kScaleSet, *wrapped_scale_set);
    if (wrapped_controller || wrapped_scale_set) {
      reads_values_ = true;
      return;
    }

    const std::ptrdiff_t controller = KeysReadBy(Chart::kController, values);
    const std::ptrdiff_t scale_set = KeysReadBy(Chart::kScaleSet, values);
    reads_values_ |= values.empty() || controller + scale_set > 0;
    AddValues(file, controller > scale_set ? Chart::kController : Chart::kScaleSet, node);
  }

  // As with several -f flags, a file goes over the one before it, unless it has a URL of its own.
  void AddValues(const fs::path& file, Chart chart, const sim::Node& node) {
    const Json& values = node.ToMap();
    if (chart == Chart::kController && !controller_) controller_ = {{.chart = chart}};
    const bool starts_another =
        scale_sets_.empty() ||
        (Has(values, "githubConfigUrl") && Has(scale_sets_.back().values, "githubConfigUrl"));
    if (chart == Chart::kScaleSet && starts_another) {
      scale_sets_.push_back({{.chart = chart, .name = ReleaseNameFor(file, scale_sets_.size())}});
    }
    Install& release = chart == Chart::kController ? *controller_ : scale_sets_.back();
    release.AddValues(node);
    release.location = {file.string()};
  }

  std::optional<kube::Object> Find(const std::function<bool(const kube::Object&)>& wanted) const {
    for (const SharedJson& manifest : setup_.manifests) {
      if (wanted(kube::Object(manifest))) return kube::Object(manifest);
    }
    return std::nullopt;
  }

  void ChooseRelease(const std::string& asked) {
    std::string written;
    for (const auto& is_ours : {names::IsControllerDeployment, IsScaleSet}) {
      const std::optional<kube::Object> ours = Find(is_ours);
      if (written.empty() && ours) written = ours->label(names::kVersionLabel);
    }
    setup_.release = asked.empty() ? written : asked;
    if (setup_.release.empty()) setup_.release = releases::kDefaultVersion;
    const std::string tag = setup_.ImageTagOf(asked);
    if (!written.empty() && !asked.empty() && written != tag) {
      for (SharedJson& manifest : setup_.manifests)
        manifest = Share(AtRelease(*manifest, written, tag));
      setup_.notes.push_back(fmt::format(
          "the manifests are of ARC {}; only their image tags and version labels are changed to {}",
          written, tag));
    }
  }

  // Values do not say where they are installed, so the controller runs under whatever account the
  // scale sets grant their rights to, unless its own values name one.
  void PlaceController() {
    Json account =
        scale_sets_.empty() ? Json() : At(scale_sets_.front().values, "controllerServiceAccount");
    const auto binding = Find([](const kube::Object& object) {
      return object.label(names::kComponentLabel) == names::kManagerBindingComponent &&
             !Items(object.json(), "subjects").empty();
    });
    if (binding) account = Items(binding->json(), "subjects").front();
    controller_->ns = Text(account, "namespace");
    if (!Text(account, "name").empty() &&
        Text(controller_->values, "serviceAccount", "name").empty()) {
      sim::MergeValues(controller_->values,
                       {{"serviceAccount", {{"name", Text(account, "name")}}}});
    }
  }

  std::string WatchedNamespace() const {
    const std::optional<kube::Object> deployed = Find(names::IsControllerDeployment);
    const std::string& watched = deployed
                                     ? deployed->label(names::kWatchedNamespaceLabel)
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
  bool reads_values_ = false;
  std::optional<Install> controller_;
  std::vector<Install> scale_sets_;
};

}  // namespace

bool IsScaleSet(const kube::Object& object) { return object.kind() == names::kScaleSets.kind; }

std::string Setup::ImageTagOf(const std::string& version) const {
  return world.charts.empty() ? releases::WithoutSuffix(version) : version;
}

Json AtRelease(Json value, const std::string& from, const std::string& to) {
  if (value.is_string()) {
    const std::string& text = AsText(value);
    return text == from || text.ends_with(":" + from) ? ReplaceAll(text, from, to) : text;
  }
  for (Json& part : value) part = AtRelease(std::move(part), from, to);
  return value;
}

Setup ReadSetup(const Strings& paths, const std::string& release, const std::string& ns,
                const std::string& charts) {
  SetupReader reader(ns, charts);
  for (const std::string& path : paths) reader.Read(path);
  return reader.Finish(release);
}

std::vector<kube::Object> ObjectsOf(const Setup& setup) {
  std::vector<kube::Object> objects(setup.manifests.begin(), setup.manifests.end());
  for (const Install& chart : setup.charts) {
    std::vector<SharedJson> deployments;
    for (const kube::Object& object : objects) {
      if (names::IsControllerDeployment(object)) deployments.push_back(object.shared());
    }
    Result<charts::Manifests> rendered = sim::RenderRelease(chart, setup.world, deployments);
    if (!rendered.ok()) throw InputError(chart.location, rendered.status().message());
    for (Json& object : rendered->objects) objects.emplace_back(Share(std::move(object)));
  }
  return objects;
}

}  // namespace arcsim::setup
