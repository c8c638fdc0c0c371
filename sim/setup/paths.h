#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

namespace arcsim::setup {

using Path = std::filesystem::path;

bool IsFile(const Path& path);
bool IsFolder(const Path& path);
// Whether a path within a repository, such as "./", is its top.
bool IsTopPath(std::string_view path);
// "." for a file in the working folder.
Path FolderOf(const Path& file);
// Whether `path` is `folder` or is somewhere below it.
bool IsWithin(const Path& path, const Path& folder);
// How many leading folders two paths share.
std::size_t SharedDepth(const Path& a, const Path& b);
// What Flux and Argo CD take from a folder that has no kustomization, by name.
std::vector<Path> ManifestsAndFoldersIn(const Path& folder);
// The paths that match a pattern with * or ?, by name.
std::vector<Path> Glob(const Path& pattern);
// Whether its name says that it is YAML or JSON, or a template of them.
bool IsYamlName(const Path& path);
// Whether its name says that it is a program or a script. Such a file is not parsed, but may show
// that there is an install which arcsim cannot read.
bool IsProgramName(const Path& path);

}  // namespace arcsim::setup
