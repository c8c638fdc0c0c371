#include "sim/scenario/suite.h"

#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

namespace fs = std::filesystem;

// A file that does not parse is a scenario if it looks like one, so that its error is reported.
bool HasSteps(const fs::path& file) {
  static const RE2 steps(R"((?m)^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[ \t{]*["']?steps["']?\s*:)",
                         RE2::Latin1);
  const std::string text = ReadFile(file);
  // Without its zero bytes, UTF-16 reads as ASCII.
  const std::string narrow = ReplaceAll(text, std::string_view("\0", 1), "");
  if (!Contains(narrow, "steps")) return false;
  try {
    return std::ranges::any_of(ParseYaml(text, file.string()), [](const YamlDocument& document) {
      return document.value.is_object() && document.value.contains("steps");
    });
  } catch (const InputError&) {
    return RE2::PartialMatch(narrow, steps);
  }
}

reports::ScenarioResult InvalidFileResult(const fs::path& file, const InputError& error) {
  return {.file = file.string(),
          .name = file.stem().string(),
          .verdict = reports::Verdict::kInvalid,
          .failures = {{.location = error.location(), .message = error.cause()}}};
}

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {}

  // `named` is whether the user gave this very path.
  void Add(const fs::path& path, bool named) {
    try {
      std::error_code unknown;
      if (!seen_.insert(fs::weakly_canonical(path, unknown)).second) return;
      if (fs::is_directory(path, unknown)) {
        for (const fs::path& entry : ListFolder(path)) Add(entry, false);
        return;
      }
      const bool is_yaml = path.extension() == ".yaml" || path.extension() == ".yml";
      if (!named && !(is_yaml && HasSteps(path))) return;
      files_.NoteInput(path);
      const Node root = ParseScenarioText(ReadFile(path), path.string());
      std::ranges::move(LoadVariants(root, options_, files_), std::back_inserter(entries_));
    } catch (const InputError& error) {
      entries_.emplace_back(InvalidFileResult(path, error));
    }
  }

  Strings inputs() const { return files_.inputs(); }
  std::vector<Entry> Take() { return std::move(entries_); }

 private:
  const LoadOptions& options_;
  FileCache files_;
  std::set<fs::path> seen_;
  std::vector<Entry> entries_;
};

// Throws unless `names_of` gives `wanted` for some scenario.
void RequireInSomeScenario(const std::vector<Entry>& entries, const std::string& wanted,
                           std::string_view what,
                           const std::function<Strings(const Scenario&)>& names_of) {
  std::set<std::string> known;
  for (const Entry& entry : entries) {
    // An invalid file may be the one that has it, and that file's own error is more useful.
    if (!std::holds_alternative<Scenario>(entry)) return;
    for (std::string& name : names_of(std::get<Scenario>(entry))) known.insert(std::move(name));
  }
  known.erase("");
  if (known.contains(wanted)) return;
  throw InputError(fmt::format("no scenario has the {} {}{}", what, Quote(wanted),
                               Suggestion(wanted, {known.begin(), known.end()})));
}

bool IsWanted(const Scenario& scenario, const Selection& selection) {
  const std::string text = Lower(selection.text);
  return (selection.variant.empty() || scenario.variant == selection.variant) &&
         (selection.tags.empty() ||
          std::ranges::find_first_of(scenario.settings.tags, selection.tags) !=
              scenario.settings.tags.end()) &&
         (Contains(Lower(scenario.settings.name), text) || Contains(Lower(scenario.file), text));
}

}  // namespace

std::vector<Entry> LoadSuite(const Strings& paths, const Selection& selection,
                             const LoadOptions& options, Strings* inputs) {
  Loader loader(options);
  for (const std::string& path : paths) loader.Add(path, true);
  if (inputs != nullptr) std::ranges::move(loader.inputs(), std::back_inserter(*inputs));
  std::vector<Entry> entries = loader.Take();
  if (entries.empty()) {
    throw InputError("no scenario found: there is no YAML file with a `steps` key in " +
                     Join(paths, ", "));
  }
  if (!selection.variant.empty()) {
    RequireInSomeScenario(entries, selection.variant, "variant",
                          [](const Scenario& s) { return Strings{s.variant}; });
  }
  for (const std::string& tag : selection.tags) {
    RequireInSomeScenario(entries, tag, "tag", [](const Scenario& s) { return s.settings.tags; });
  }
  std::erase_if(entries, [&](const Entry& entry) {
    const auto* scenario = std::get_if<Scenario>(&entry);
    return scenario != nullptr && !IsWanted(*scenario, selection);
  });
  if (entries.empty())
    throw InputError("no scenario found that --filter, --tag and --variant all select");
  // This comes after the selection, which can thus leave a refused variant out.
  for (Entry& entry : entries) {
    const auto* scenario = std::get_if<Scenario>(&entry);
    if (scenario != nullptr && scenario->refusal)
      entry = InvalidResult(*scenario, *scenario->refusal);
  }
  for (const ValueOverride& value : options.overrides) {
    RequireInSomeScenario(entries, value.install, "install",
                          [](const Scenario& s) { return s.installs; });
  }
  return entries;
}

}  // namespace arcsim::sim
