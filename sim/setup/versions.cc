#include "sim/setup/versions.h"

#include <fmt/format.h>

#include "controller/names/programs.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "sim/setup/nodes.h"
#include "sim/setup/variables.h"
#include "sim/setup/version_range.h"

namespace arcsim::setup {

void ResolveVersion(Install& install, const InventoryOptions& options) {
  std::string written(Trim(ScalarText(SubstituteVariables(install.version, options.variables))));
  install.version = options.release.empty() ? written : options.release;
  if (!options.release.empty() || written.empty()) return;
  // An OCI tag may be pinned by a digest, and upstream's Git tags begin with the chart's name.
  written = written.substr(0, written.find('@'));
  written = ReplaceAll(written, std::string(names::kScaleSetChart) + "-", "");
  if (written.starts_with('v')) written.erase(0, 1);
  if (written == releases::kLatest) written = "*";
  if (IsExactVersion(written) || (install.object != nullptr && options.any_version)) {
    if (!options.any_version && !releases::IsModelled(written)) {
      throw InputError(
          install.location,
          fmt::format("{} of ARC {}, which is not modelled; {}; or --arc checks "
                      "the same files at another release",
                      install.object != nullptr ? "the manifests are" : "this install is", written,
                      releases::AdviceOnUnknownRelease(written)));
    }
    install.version = written;
    return;
  }
  const std::optional<std::string> newest = NewestInRange(written, releases::Versions());
  if (!newest) {
    install.version.clear();
    install.version_assumed = fmt::format("the files say {}", written);
  } else if (newest->empty()) {
    throw InputError(install.location,
                     fmt::format("no release of ARC that is modelled is within {}; `arcsim "
                                 "releases` lists them, and --arc chooses one",
                                 written));
  } else {
    install.version = *newest;
    install.version_assumed = written == "*" ? "it is not pinned, and this is the newest modelled"
                                             : "the newest modelled within " + written;
  }
}

void AssumeVersions(std::vector<Install>& cluster) {
  const auto known = std::ranges::find_if(
      cluster, [](const Install& install) { return !install.version.empty(); });
  const bool has_any = known != cluster.end();
  const std::string version(has_any ? known->version : releases::kDefaultVersion);
  const std::string source = has_any ? "this is that of " + known->name : "this is the default";
  for (Install& install : cluster) {
    if (!install.version.empty()) continue;
    install.version = version;
    if (install.version_assumed.empty()) install.version_assumed = "no file names one";
    install.version_assumed += ", and " + source;
  }
}

}  // namespace arcsim::setup
