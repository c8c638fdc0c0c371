#include "sim/commands/envtest/command.h"

#include <filesystem>

#include "core/base/input_error.h"
#include "sim/commands/common/console.h"
#include "sim/commands/envtest/programs.h"

namespace arcsim::cli {
namespace {

namespace fs = std::filesystem;

// An earlier run's link is replaced, even if the arcsim that it led to has gone.
bool MayReplace(const fs::path& link, const fs::path& self) {
  if (!exists(symlink_status(link))) return true;
  return is_symlink(link) && (read_symlink(link) == self ||
                              read_symlink(link).filename().string().starts_with("arcsim"));
}

int MakeAssets(const std::string& folder) try {
  const fs::path self = fs::canonical("/proc/self/exe");
  const fs::path assets = fs::absolute(folder).lexically_normal();
  for (const Command& program : EnvtestPrograms()) {
    if (const fs::path link = assets / program.name; !MayReplace(link, self))
      throw InputError({link.string()}, "is not arcsim's, so it is kept; name another folder");
  }
  create_directories(assets);
  for (const Command& program : EnvtestPrograms()) {
    const fs::path link = assets / program.name;
    // Tests of another package may be starting from this folder now.
    if (is_symlink(link) && read_symlink(link) == self) continue;
    remove(link);
    create_symlink(self, link);
  }
  Print("{}\n", assets.string());
  return kExitPassed;
} catch (const fs::filesystem_error& error) {
  throw InputError({folder}, "cannot be written: " + error.code().message());
}

}  // namespace

Command EnvtestCommand() {
  const auto folder = std::make_shared<std::string>();
  return {
      .name = "envtest",
      .summary = "Make a folder whose etcd and kube-apiserver are arcsim, for Go's envtest",
      .example = "export KUBEBUILDER_ASSETS=$(arcsim envtest /tmp/assets)",
      .options = {{"DIR", "", "The folder to make; its full path is printed", folder.get(), true}},
      .run = [folder] { return MakeAssets(*folder); }};
}

std::vector<Command> EnvtestPrograms() {
  return {envtest::EtcdProgram(), envtest::KubeApiServerProgram()};
}

}  // namespace arcsim::cli
