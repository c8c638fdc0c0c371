#pragma once

#include <string>
#include <vector>

#include "sim/setup/setup.h"

namespace arcsim::setup {

struct InventoryOptions {
  // Files and folders, or "-".
  Strings paths;
  // If set, it replaces every install's version.
  std::string release;
  // For scale sets and objects whose files name no namespace.
  std::string ns;
  StringMap variables;
  // What each setup's world starts from.
  sim::WorldOptions world;
  // Whether a version that is not modelled is accepted.
  bool any_version = false;
};

// All that a user's files say about ARC.
struct Inventory {
  struct Cluster {
    // It has its stand-ins, and its charts accept their values.
    Setup setup;
    std::vector<reports::FoundInstall> installs;
  };

  // Installs that cannot be in one cluster, such as two controllers, are in several.
  std::vector<Cluster> clusters;
  reports::InstallList list;
  // One for each install that was seen and is in no cluster, with the reason.
  std::vector<InputError> errors;
  // Those that are about the files, and not about one cluster.
  Strings notes;
  std::vector<reports::Warning> warnings;
  // The files that had a part in it.
  Strings files;
};

// Throws InputError if a path cannot be read, or if the files have nothing of ARC's.
Inventory TakeInventory(const InventoryOptions& options);

}  // namespace arcsim::setup
