#include "sim/setup/paths.h"

#include <algorithm>

#include <glob.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "sim/scenario/manifest.h"

namespace arcsim::setup {
namespace {

bool IsTemplateName(const Path& path) {
  return IsOneOf(path.extension().string(),
                 {".tftpl", ".tpl", ".tmpl", ".gotmpl", ".j2", ".template"});
}

// For ManifestsAndFoldersIn. Links are not followed, since one could lead in a circle.
bool IsFolderToEnter(const Path& path) {
  const std::string name = path.filename();
  std::error_code unknown;
  return IsFolder(path) && !name.starts_with('.') && name != "node_modules" &&
         !std::filesystem::is_symlink(path, unknown);
}

}  // namespace

bool IsFile(const Path& path) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(path, unknown);
}

bool IsFolder(const Path& path) {
  std::error_code unknown;
  return std::filesystem::is_directory(path, unknown);
}

bool IsTopPath(std::string_view path) { return Trim(path, "./").empty(); }

Path FolderOf(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

bool IsWithin(const Path& path, const Path& folder) {
  if (folder == ".") return path.is_relative() && !path.string().starts_with("..");
  return std::ranges::mismatch(path, folder).in2 == folder.end();
}

std::size_t SharedDepth(const Path& a, const Path& b) {
  return std::distance(a.begin(), std::ranges::mismatch(a, b).in1);
}

std::vector<Path> ManifestsAndFoldersIn(const Path& folder) {
  std::vector<Path> entries = ListFolder(folder);
  std::erase_if(entries, [](const Path& entry) {
    return !IsFolderToEnter(entry) && !(sim::IsManifestFile(entry) && IsFile(entry));
  });
  return entries;
}

std::vector<Path> Glob(const Path& pattern) {
  glob_t found{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): files are read before any other thread starts.
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<Path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

bool IsYamlName(const Path& path) {
  return sim::IsManifestFile(Lower(path.filename().string())) || IsTemplateName(path) ||
         path.filename() == "Kustomization";
}

bool IsProgramName(const Path& path) {
  return IsOneOf(path.extension().string(),
                 {".tf", ".tofu", ".hcl", ".jsonnet", ".libsonnet", ".cue", ".nix", ".ts", ".py",
                  ".go", ".bicep", ".sh", ".ps1"}) ||
         IsOneOf(Lower(path.filename().string()), {"makefile", "justfile"});
}

}  // namespace arcsim::setup
