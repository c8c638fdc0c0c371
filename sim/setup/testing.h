#pragma once

#include <algorithm>
#include <string>

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/net/real/scratch_folder.h"
#include "sim/scenario/formats.h"
#include "sim/setup/inventory.h"

namespace arcsim::setup {

// Writes a small repository, and takes its inventory.
class RepositoryTest : public ::testing::Test {
 protected:
  RepositoryTest() { std::filesystem::create_directory(folder_ / ".git"); }

  // In `content`, SCALE_SET_URL and CONTROLLER_URL stand for the URLs of the two charts.
  void Write(const std::string& name, std::string_view content) const {
    constexpr std::string_view kUrl = "oci://charts.example/gha-runner-scale-set";
    std::filesystem::create_directories((folder_ / name).parent_path());
    WriteFile(folder_ / name, ReplaceAll(ReplaceAll(content, "SCALE_SET_URL", kUrl),
                                         "CONTROLLER_URL", std::string(kUrl) + "-controller"));
  }

  void Read(const Strings& paths = {"."}, InventoryOptions options = {}) {
    for (const std::string& path : paths) options.paths.push_back(folder_ / path);
    sim::ApplyFormat(sim::kLatestFormat, options.world);
    inventory_ = TakeInventory(options);
  }

  const Inventory& inventory() const { return inventory_; }

  // Each install of the files, as "namespace/name version".
  Strings Listed() const {
    Strings lines;
    for (const reports::FoundInstall& install : inventory_.list.installs) {
      if (install.form.empty()) continue;
      lines.push_back(install.ns + "/" + install.name + " " + install.version +
                      (install.version_assumed.empty() ? "" : " assumed"));
    }
    return lines;
  }

  // The first install of this name.
  const Install& Named(std::string_view name) const {
    for (const Inventory::Cluster& cluster : inventory_.clusters) {
      const auto found = std::ranges::find(cluster.setup.charts, name, &Install::name);
      if (found != cluster.setup.charts.end()) return *found;
    }
    throw std::runtime_error("no install is called " + std::string(name) + "; " + Errors());
  }

  // The manifest of the first cluster, or null.
  Json Applied(std::string_view kind, std::string_view name) const {
    for (const SharedJson& manifest : inventory_.clusters.at(0).setup.manifests) {
      if (Text(*manifest, "kind") == kind && Text(*manifest, "metadata", "name") == name)
        return *manifest;
    }
    return nullptr;
  }

  std::string Errors() const {
    std::string text;
    for (const InputError& error : inventory_.errors) text += Relative(error.what()) + "\n";
    return text;
  }

  // All notes and warnings, a line each.
  std::string Remarks() const {
    std::string text = Lines(inventory_.notes, inventory_.warnings);
    for (const Inventory::Cluster& cluster : inventory_.clusters)
      text += Lines(cluster.setup.notes, cluster.setup.warnings);
    return Relative(text);
  }

  std::string Relative(std::string_view text) const {
    return ReplaceAll(text, folder_.path().string() + "/", "");
  }

 private:
  static std::string Lines(const Strings& notes, const std::vector<reports::Warning>& warnings) {
    std::string text = Join(notes, "\n") + "\n";
    for (const reports::Warning& warning : warnings)
      text += "warning: " + warning.location.ToString() + ": " + warning.Text() + "\n";
    return text;
  }

  net::ScratchFolder folder_;
  Inventory inventory_;
};

}  // namespace arcsim::setup
