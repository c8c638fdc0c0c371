#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/setup/reading.h"

namespace arcsim::setup {

// Which files and folders of a repository lead to which, as the files are written. It tells where
// to start reading, and which parts have nothing to do with ARC.
class FileGraph {
 public:
  explicit FileGraph(Reading& reading);

  // The listed files, with a kustomization as its folder. Each comes before all that it leads to.
  std::vector<Path> StartingPoints();

  // Whether a kustomization above it has it commented out, or one beside it does not list it.
  bool IsSwitchedOff(const Path& path);

  // Whether it is one of ARC's objects or releases, or applies a folder that has one.
  bool LeadsToArc(const Manifest& manifest);
  bool IsArcObject(const Json& document) const;

 private:
  bool LeadsToArc(const Path& path, std::set<Path>& seen);
  std::vector<Path> TargetsOf(const Node& document) const;
  const std::vector<Path>& TargetsOf(const Path& path);
  void Visit(const Path& path, std::set<Path>& seen, std::vector<Path>& finished);

  Reading& reading_;
  // The names of Flux's sources that hold one of ARC's charts.
  std::set<std::string> arc_sources_;
  std::map<Path, std::vector<Path>> targets_;
};

}  // namespace arcsim::setup
