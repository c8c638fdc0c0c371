#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/setup/nodes.h"
#include "sim/setup/paths.h"

namespace arcsim::setup {

struct SourceFile {
  Path path;
  std::string text;
  // The items of a `kind: List` count as documents.
  std::vector<Node> documents;
  // Why it could not be read as YAML.
  std::optional<InputError> error;
  // Keys that a map has twice. The last one counts.
  std::vector<LineTree> repeated_keys;
  // Non-breaking spaces and typographic quotes where YAML's own were meant.
  std::vector<InputError> pasted_text;
  // Whether the command line names it, and not just a folder above it.
  bool is_named = false;
  // Whether another file has led to it, so that it is not also read on its own.
  bool is_used = false;
  // Whether it had a part in the result, and so is not counted as skipped.
  bool matters = false;
};

// The files of a user's repository. Each is read once, and has one spelling of its path.
class SourceFiles {
 public:
  // `paths` are files and folders, or "-". Throws InputError if one cannot be read.
  SourceFiles(const Strings& paths, StringMap variables);

  // The named files in the order given, and each folder's by name. Hidden folders are left out, as
  // are files whose names say that they are not configuration.
  const std::vector<SourceFile*>& listed() const { return listed_; }

  // The files in hidden folders that have a scale set's values.
  const std::vector<Path>& hidden_with_values() const { return hidden_with_values_; }

  // The paths of those that were read only because another file refers to them.
  Strings UnlistedPaths() const;

  // Any file, listed or not.
  SourceFile& Get(const Path& path);
  // The documents of a file that `reference` names. Throws InputError.
  const std::vector<Node>& Use(const Path& path, const Node& reference);

  // A path that `reference` gives, relative to the folder of its own file.
  Path Beside(const Node& reference, const std::string& path) const;
  // One that is relative to the top of the repository, if it exists. In a copy that has no .git,
  // the top is the nearest folder above `reference` in which it does.
  std::optional<Path> FromTop(const Node& reference, const std::string& path) const;
  Path NormalPath(const Path& path) const;

 private:
  void List(const Path& folder, bool is_hidden);
  void Parse(SourceFile& file) const;

  StringMap variables_;
  // Paths are shown relative to this, unless it is empty.
  Path working_folder_;
  std::map<Path, SourceFile> files_;
  std::vector<SourceFile*> listed_;
  std::vector<Path> hidden_with_values_;
  // By their real paths, since links may lead in a circle.
  std::set<Path> listed_folders_;
};

}  // namespace arcsim::setup
