#include "sim/world/real_chart.h"

#include <array>
#include <system_error>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/yaml.h"

namespace arcsim::sim {
namespace {

// A file with no name. Unlike a pipe it never fills, so a child can be left to finish.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("helm", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_;
};

// Gives what helm printed, or its complaint. No shell sees the arguments.
Result<std::string> RunHelm(Strings arguments, const std::string& input) {
  const std::array<MemoryFile, 3> streams;
  WriteFile(streams[STDIN_FILENO].path(), input);
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&redirections, streams.at(stream).descriptor(), stream);
  }
  arguments.insert(arguments.begin(), "helm");
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  pid_t child = 0;
  const int error = posix_spawnp(&child, "helm", &redirections, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&redirections);
  if (error != 0) {
    throw InputError(fmt::format(
        "a chart given by its path needs the helm program, which cannot be run ({}); install Helm, "
        "for example conda-forge's package kubernetes-helm, and put it on PATH",
        std::generic_category().message(error)));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0) return ReadFile(streams[STDOUT_FILENO].path());
  return Status::Error("helm: " + std::string(Trim(ReadFile(streams[STDERR_FILENO].path()))));
}

// The account of the controller that watches just this namespace, or else of one that watches all.
Json ControllerAccount(const std::string& ns, const std::vector<SharedJson>& deployments) {
  Json account;
  for (const SharedJson& json : deployments) {
    const kube::Object deployment(json);
    const std::string& watched =
        deployment.label("actions.github.com/controller-watch-single-namespace");
    if (deployment.label("app.kubernetes.io/part-of") != "gha-rs-controller") continue;
    if (watched != ns && !(watched.empty() && account.is_null())) continue;
    account = {
        {"name", deployment.label("actions.github.com/controller-service-account-name")},
        {"namespace", deployment.label("actions.github.com/controller-service-account-namespace")}};
  }
  return account;
}

}  // namespace

std::optional<charts::Chart> IdentifyRealChart(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  if (std::filesystem::is_directory(path)) {
    const std::filesystem::path file = path / "Chart.yaml";
    name = Text(ParseYamlValue(ReadFile(file), file.string()), "name");
  }
  if (name.starts_with("gha-runner-scale-set-controller")) return charts::Chart::kController;
  if (name.starts_with("gha-runner-scale-set")) return charts::Chart::kScaleSet;
  return std::nullopt;
}

Result<charts::Manifests> RenderRealChart(const HelmRelease& release,
                                          const std::vector<SharedJson>& deployments) {
  Json values = release.values;
  if (release.chart == charts::Chart::kScaleSet && !Has(values, "controllerServiceAccount")) {
    Json account = ControllerAccount(release.ns, deployments);
    if (!account.is_null()) values["controllerServiceAccount"] = std::move(account);
  }
  const std::string chart = std::filesystem::absolute(release.chart_path).string();
  ARCSIM_ASSIGN(const std::string output,
                RunHelm({"template", "--namespace=" + release.ns, "--values=-", "--include-crds",
                         "--no-hooks", "--kube-version=1.34.0", "--", release.name, chart},
                        Dump(values)));
  charts::Manifests manifests;
  // Charts do repeat keys, and Helm lets them.
  std::vector<LineTree> repeats;
  for (YamlDocument& document : ParseYaml(output, "the output of helm for " + chart, &repeats)) {
    if (Text(document.value, "kind") == kube::kCustomResourceDefinitions.kind) {
      manifests.crds.push_back(Share(std::move(document.value)));
    } else {
      manifests.objects.push_back(std::move(document.value));
    }
  }
  return manifests;
}

}  // namespace arcsim::sim
