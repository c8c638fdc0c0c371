#include "sim/world/helm_template.h"

#include <mutex>

#include <fmt/format.h>

#include "core/base/yaml.h"
#include "core/yaml_writer/yaml_writer.h"
#include "sim/world/run_program.h"

namespace arcsim::sim {
namespace {

Result<std::string> RunHelm(const Strings& command, const std::string& input,
                            std::string_view needed_by) {
  Result<std::string> output = RunProgram(command, input);
  if (!output.Is(kCannotRun)) return std::move(output).WithContext("helm");
  throw InputError(
      fmt::format("{} needs the helm program, which cannot be run ({}); install Helm, "
                  "for example conda-forge's package kubernetes-helm, and put it on PATH",
                  needed_by, output.status().message()));
}

// What helm has rendered so far. Failures are not kept, since Ctrl-C can cause one.
class RenderCache {
 public:
  struct Entry {
    // Held while helm runs, so that a second thread waits for the first one's result.
    std::mutex rendering;
    std::optional<charts::Manifests> manifests;
  };

  Entry& EntryFor(const Strings& arguments, const std::string& values) {
    const std::lock_guard lock(mutex_);
    return entries_[{arguments, values}];
  }

  // ARC's CRDs are megabytes, and the same whatever the values, so equal ones are kept once.
  SharedJson ShareCrd(Json crd) {
    const std::lock_guard lock(mutex_);
    const auto known = std::ranges::find_if(crds_, [&](const auto& held) { return *held == crd; });
    return known != crds_.end() ? *known : crds_.emplace_back(Share(std::move(crd)));
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<Strings, std::string>, Entry> entries_;
  std::vector<SharedJson> crds_;
};

}  // namespace

Result<charts::Manifests> HelmTemplate(const HelmRelease& release, std::string_view needed_by) {
  static RenderCache cache;
  const std::string chart = std::filesystem::absolute(release.chart_path).string();
  const Strings arguments = {
      "helm",           "template",   "--namespace=" + release.ns, "--values=-",
      "--include-crds", "--no-hooks", "--kube-version=1.34.0",     "--",
      release.name,     chart};
  const std::string values = FormatYaml(release.values);
  RenderCache::Entry& entry = cache.EntryFor(arguments, values);
  const std::lock_guard lock(entry.rendering);
  if (entry.manifests) return *entry.manifests;

  ARCSIM_ASSIGN(const std::string output, RunHelm(arguments, values, needed_by));
  charts::Manifests manifests;
  // Charts do repeat keys, and Helm lets them.
  std::vector<LineTree> repeats;
  for (YamlDocument& document : ParseYaml(output, "the output of helm for " + chart, &repeats)) {
    if (Text(document.value, "kind") == kube::kCustomResourceDefinitions.kind) {
      manifests.crds.push_back(cache.ShareCrd(std::move(document.value)));
    } else {
      manifests.objects.push_back(std::move(document.value));
    }
  }
  entry.manifests = manifests;
  return manifests;
}

}  // namespace arcsim::sim
