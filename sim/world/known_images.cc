#include "sim/world/known_images.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "fakes/cluster/kubelet/image_rules.h"
#include "fakes/github/runner.h"

namespace arcsim::sim {
namespace {

const Json& ContainerSpecOf(const cluster::Launch& launch) {
  const Json& main = FindItem(At(*launch.pod, "spec", "containers"), "name", launch.container);
  if (!main.is_null()) return main;
  return FindItem(At(*launch.pod, "spec", "initContainers"), "name", launch.container);
}

bool HasReadOnlyRoot(const Json& container) {
  return Flag(container, "securityContext", "readOnlyRootFilesystem");
}

bool IsWritableFolder(const Json& container, const std::string& folder) {
  if (!HasReadOnlyRoot(container)) return true;
  return std::ranges::any_of(Items(container, "volumeMounts"), [&](const Json& mount) {
    const std::string mounted = fmt::format("/{}/", Trim(Text(mount, "mountPath"), "/"));
    return (folder + "/").starts_with(mounted) && !Flag(mount, "readOnly");
  });
}

std::optional<EarlyExit> EarlyExitOfRunnerImage(const cluster::Launch& launch) {
  constexpr int kNotFound = 127;
  const Json& container = ContainerSpecOf(launch);
  // The image's own command is a shell, which ends when it finds that it has no input.
  if (launch.command.empty() && launch.args.empty()) {
    return Flag(container, "stdin") ? std::nullopt : std::optional(EarlyExit{});
  }
  const bool refuses_root =
      cluster::SecuritySetting(kube::Object(launch.pod), container, "runAsUser") == 0 &&
      Lookup(launch.env, "RUNNER_ALLOW_RUNASROOT").empty();
  if (!refuses_root && !HasReadOnlyRoot(container)) return std::nullopt;

  static const RE2 run_script(R"((\S*)/run\.sh\b)");
  // A script that does any of these may have put things right before it starts the runner.
  static const RE2 changes_user_or_folder(
      R"(RUNNER_ALLOW_RUNASROOT|\b(?:su|sudo|gosu|runuser|setpriv|cd)\b)");
  const std::string line = Join(launch.command, " ") + " " + Join(launch.args, " ");
  std::string folder;
  if (!RE2::PartialMatch(line, run_script, &folder) ||
      RE2::PartialMatch(line, changes_user_or_folder)) {
    return std::nullopt;
  }
  if (!folder.starts_with('/')) {
    folder = Has(container, "workingDir") ? Text(container, "workingDir") : "/home/runner";
  }
  if (!IsWritableFolder(container, folder)) {
    return EarlyExit{kNotFound, fmt::format("cp: cannot create regular file '{}/run-helper.sh': "
                                            "Read-only file system",
                                            folder)};
  }
  if (refuses_root) return EarlyExit{1, "Must not run interactively with sudo"};
  return std::nullopt;
}

std::optional<EarlyExit> EarlyExitOfDocker(const cluster::Launch& launch) {
  const std::string line = Join(launch.command, " ") + " " + Join(launch.args, " ");
  const bool starts_daemon =
      Contains(line, "dockerd") ||
      (launch.command.empty() && (launch.args.empty() || launch.args[0].starts_with('-')));
  // A runtime such as Sysbox or Kata gives a container what it needs without privilege.
  if (!starts_daemon || Has(*launch.pod, "spec", "runtimeClassName") ||
      Flag(ContainerSpecOf(launch), "securityContext", "privileged")) {
    return std::nullopt;
  }
  return EarlyExit{1, "mount: permission denied (are you root?)"};
}

}  // namespace

bool IsOfficialRunnerImage(std::string_view image) {
  return image.substr(0, image.find_first_of(":@")) == github::kRunnerImage;
}

bool IsDockerInDockerImage(std::string_view image) {
  static const RE2 dind(R"((?:docker\.io/)?(?:library/)?docker:[\w.-]*dind.*)");
  return Contains(image, "dind") && RE2::FullMatch(std::string(image), dind);
}

std::string UserOfImage(const std::string& image) {
  if (IsOfficialRunnerImage(image)) return "runner";
  if (IsDockerInDockerImage(image)) return Contains(image, "rootless") ? "rootless" : "0";
  return "";
}

std::optional<EarlyExit> EarlyExitOf(const cluster::Launch& launch) {
  if (IsOfficialRunnerImage(launch.image)) return EarlyExitOfRunnerImage(launch);
  return IsDockerInDockerImage(launch.image) ? EarlyExitOfDocker(launch) : std::nullopt;
}

std::string DockerContainerOf(const kube::Object& pod) {
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& container : Items(pod.spec(), list)) {
      if (IsDockerInDockerImage(Text(container, "image"))) return Text(container, "name");
    }
  }
  return "";
}

}  // namespace arcsim::sim
