#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// One install of ARC that `check` found in a user's files, or supplied.
struct FoundInstall {
  // Upstream's name for it.
  std::string chart;
  std::string ns;
  std::string name;
  std::string version;
  // Why the version is an assumption. It is empty if the files or a flag name it.
  std::string version_assumed;
  // Such as "Flux HelmRelease". It is empty for one that arcsim supplied.
  std::string form;
  Strings files;

  bool operator==(const FoundInstall&) const = default;
};

struct InstallList {
  std::vector<FoundInstall> installs;
  // The files that have nothing to do with ARC.
  Strings skipped_files;
};

Json ToJson(const std::vector<FoundInstall>& installs);
std::string ShowInstalls(const InstallList& list);
// One line that says which installs a result is of.
std::string NameInstalls(const std::vector<FoundInstall>& installs);

}  // namespace arcsim::reports
