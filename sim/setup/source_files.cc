#include "sim/setup/source_files.h"

#include <set>

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {
namespace {

namespace fs = std::filesystem;

// These hold what a tool has downloaded or keeps for itself. Other hidden folders are entered, so
// that a note can name any values that are skipped there.
bool IsToolFolder(const std::string& name) {
  return IsOneOf(name, {".git", ".terraform", ".terragrunt-cache", ".venv", "node_modules"});
}

// YAML reads an unquoted `{{ name }}` as a map in a map, or refuses it.
bool MayHaveBarePlaceholders(const SourceFile& file) {
  return Contains(file.text, "{{") || Contains(file.text, "${");
}

void AddDocument(const Node& document, std::vector<Node>& documents) {
  if (!Text(document.json(), "kind").ends_with("List") || !At(document.json(), "items").is_array())
    return documents.push_back(document);
  for (const Node& item : ItemsAt(document, {"items"})) AddDocument(item, documents);
}

}  // namespace

SourceFiles::SourceFiles(const Strings& paths, StringMap variables)
    : variables_(std::move(variables)) {
  if (!paths.empty() && Path(paths.front()).is_relative()) working_folder_ = fs::current_path();
  for (const std::string& path : paths) {
    if (IsFolder(path)) {
      List(NormalPath(path), false);
      continue;
    }
    SourceFile& file = Get(path == "-" ? "/dev/stdin" : path);
    if (file.error && file.text.empty()) throw InputError(*file.error);
    file.is_named = true;
    listed_.push_back(&file);
  }
  std::set<const SourceFile*> seen;
  std::erase_if(listed_, [&](const SourceFile* file) { return !seen.insert(file).second; });
}

void SourceFiles::List(const Path& folder, bool is_hidden) {
  std::error_code unknown;
  if (!listed_folders_.insert(fs::canonical(folder, unknown)).second) return;
  std::vector<Path> entries = ListFolder(folder);
  // A folder keeps its own name, and not that of a link to it.
  std::ranges::stable_partition(entries,
                                [&](const Path& entry) { return !fs::is_symlink(entry, unknown); });
  for (const Path& entry : entries) {
    const std::string name = entry.filename();
    if (IsFolder(entry)) {
      const bool leads_up = IsWithin(fs::canonical(folder, unknown), fs::canonical(entry, unknown));
      if (!leads_up && !IsToolFolder(name)) List(entry, is_hidden || name.starts_with('.'));
    } else if (!IsFile(entry)) {
      continue;
    } else if (!is_hidden && (IsYamlName(entry) || IsProgramName(entry))) {
      listed_.push_back(&Get(entry));
    } else if (IsYamlName(entry) && Contains(Get(entry).text, "githubConfigUrl:")) {
      hidden_with_values_.push_back(NormalPath(entry));
    }
  }
}

Strings SourceFiles::UnlistedPaths() const {
  const std::set<const SourceFile*> listed(listed_.begin(), listed_.end());
  Strings paths;
  for (const auto& [path, file] : files_) {
    if (!listed.contains(&file)) paths.push_back(path);
  }
  return paths;
}

SourceFile& SourceFiles::Get(const Path& path) {
  const auto [entry, is_new] = files_.try_emplace(NormalPath(path));
  SourceFile& file = entry->second;
  if (!is_new) return file;
  file.path = entry->first;
  try {
    file.text = ReadFile(file.path);
    if (!IsProgramName(file.path)) Parse(file);
  } catch (const InputError& error) {
    file.error = error;
  }
  return file;
}

void SourceFiles::Parse(SourceFile& file) const {
  const std::string name = file.path;
  if (const int line = LineOfTerraformDirective(file.text)) {
    throw InputError({name, line},
                     "this is a Terraform template with directives, which only Terraform can "
                     "render; check what `terraform console` prints for its templatefile() call, "
                     "or what `helm get values NAME -n NAMESPACE -o yaml` prints");
  }
  std::vector<YamlDocument> documents;
  try {
    documents = MayHaveBarePlaceholders(file)
                    ? ParseWithPlaceholders(file.text, name, variables_, &file.repeated_keys)
                    : ParseYaml(file.text, name, &file.repeated_keys);
  } catch (const InputError&) {
    if (LineOfTemplateDirective(file.text) == 0) throw;
    throw InputError({name, LineOfTemplateDirective(file.text)},
                     "this is a template with conditions, loops or includes, which only its own "
                     "tool can render; check what that prints, such as `helm template`, `helmfile "
                     "template` or `helmfile write-values`");
  }
  for (YamlDocument& document : documents) {
    std::ranges::move(FindPastedText(document, name), std::back_inserter(file.pasted_text));
    AddDocument(Node(std::move(document), name), file.documents);
  }
}

const std::vector<Node>& SourceFiles::Use(const Path& path, const Node& reference) {
  if (!IsFile(path)) reference.Fail(fmt::format("there is no file {}", NormalPath(path).string()));
  SourceFile& file = Get(path);
  file.is_used = true;
  if (file.error) throw InputError(*file.error);
  return file.documents;
}

Path SourceFiles::Beside(const Node& reference, const std::string& path) const {
  return NormalPath(FolderOf(reference.location().file) / path);
}

std::optional<Path> SourceFiles::FromTop(const Node& reference, const std::string& path) const {
  std::optional<Path> nearest;
  std::error_code unknown;
  const Path relative = Path(path).relative_path().lexically_normal();
  if (relative.string().starts_with("..")) return std::nullopt;
  for (Path folder = fs::absolute(reference.location().file).lexically_normal().parent_path();
       folder.has_relative_path(); folder = folder.parent_path()) {
    const bool exists = fs::exists(folder / relative, unknown);
    const bool is_top = fs::exists(folder / ".git", unknown);
    if (exists && (is_top || !nearest)) nearest = NormalPath(folder / relative);
    if (is_top) break;
  }
  return nearest;
}

Path SourceFiles::NormalPath(const Path& path) const {
  Path normal = (working_folder_ / path).lexically_normal();
  if (!normal.has_filename()) normal = normal.parent_path();
  if (working_folder_.empty() || IsWithin(normal, "/dev")) return normal;
  return normal.lexically_relative(working_folder_);
}

}  // namespace arcsim::setup
