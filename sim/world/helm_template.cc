#include "sim/world/helm_template.h"

#include <array>
#include <mutex>
#include <system_error>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/yaml_writer/yaml_writer.h"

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

// Gives what helm printed, or its error message. No shell sees the arguments.
Result<std::string> RunHelm(Strings arguments, const std::string& input,
                            std::string_view needed_by) {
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
    throw InputError(
        fmt::format("{} needs the helm program, which cannot be run ({}); install Helm, "
                    "for example conda-forge's package kubernetes-helm, and put it on PATH",
                    needed_by, std::generic_category().message(error)));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0) return ReadFile(streams[STDOUT_FILENO].path());
  return Status::Error("helm: " + std::string(Trim(ReadFile(streams[STDERR_FILENO].path()))));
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
      "template",   "--namespace=" + release.ns, "--values=-", "--include-crds",
      "--no-hooks", "--kube-version=1.34.0",     "--",         release.name,
      chart};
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
