#include "sim/setup/forms/helmfile.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/wrapper_chart.h"
#include "sim/setup/helm_set.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {
namespace {

// A release's own value under a key, and then those of the templates that it inherits.
std::vector<Node> SettingsOf(const SourceFile& file, const Node& release, std::string_view key) {
  std::vector<Node> found;
  if (const auto own = NodeAt(release, {key})) found.push_back(*own);
  for (const Json& parent : Items(release.json(), "inherit")) {
    if (ContainsText(At(parent, "except"), key)) continue;
    for (const Node& document : file.documents) {
      if (const auto inherited = NodeAt(document, {"templates", Text(parent, "template"), key}))
        found.push_back(*inherited);
    }
  }
  return found;
}

void AddFlattened(const Json& values, const std::string& path, StringMap& variables) {
  for (const auto& [key, value] : AsEntries(values)) {
    AddFlattened(value, fmt::format("{}.{}", path, key), variables);
    if (value.is_structured()) continue;
    for (const char* prefix : {".Values", ".StateValues", ".Environment.Values"})
      variables[fmt::format("{}{}.{}", prefix, path, key)] = ScalarText(value);
  }
}

// `list` has maps, and the paths of files.
void AddStateValues(Reading& reading, const Node& list, StringMap& variables) {
  for (const Node& entry : list.Items()) {
    AddFlattened(entry.json(), "", variables);
    const Path path = reading.files.Beside(entry, AsText(entry.json()));
    if (!IsFile(path)) continue;
    reading.files.Get(path).is_used = true;
    for (const Node& document : reading.files.Get(path).documents)
      AddFlattened(document.json(), "", variables);
  }
}

// What the templates see in each environment, by its name.
std::map<std::string, StringMap> EnvironmentsOf(Reading& reading, const SourceFile& file) {
  std::vector<Node> documents;
  for (const Node& document : file.documents) {
    for (const std::string& base : ToStrings(At(document.json(), "bases"))) {
      std::ranges::copy(reading.files.Get(reading.files.Beside(document, base)).documents,
                        std::back_inserter(documents));
    }
    documents.push_back(document);
  }
  StringMap shared;
  std::map<std::string, StringMap> environments;
  for (const Node& document : documents) {
    if (const auto values = NodeAt(document, {"values"})) AddStateValues(reading, *values, shared);
    for (const auto& [name, settings] : Entries(document.json(), "environments")) {
      StringMap& variables = environments[name];
      if (const auto values = NodeAt(document, {"environments", name, "values"}))
        AddStateValues(reading, *values, variables);
    }
  }
  if (environments.empty()) environments["default"] = {};
  for (auto& [name, variables] : environments) {
    variables.insert(shared.begin(), shared.end());
    variables[".Environment.Name"] = name;
  }
  return environments;
}

void AddValuesEntry(Reading& reading, const Node& entry, const StringMap& variables,
                    bool may_be_missing, Install& install) {
  if (!entry.json().is_string())
    return install.AddValues(ChangedNode(entry, SubstituteVariables(entry.json(), variables)));
  // helmfile renders a release twice, and so such a path is often escaped once.
  static const RE2 escape(R"(\{\{\s*`|`\s*\}\})");
  std::string path = entry.ToText();
  RE2::GlobalReplace(&path, escape, "");
  path = ScalarText(SubstituteVariables(path, variables));
  if (HasPlaceholder(path)) {
    entry.Fail(
        fmt::format("this helmfile release takes values from {}; give that variable with "
                    "--var, or check what `helmfile write-values` writes",
                    path));
  }
  const Path file = reading.files.Beside(entry, path);
  std::vector<Path> matches = Glob(file);
  if (matches.empty() && !may_be_missing) matches = {file};
  for (const Path& match : matches) reading.AddValuesFile(install, match, entry, variables);
}

void ReadHelmfileRelease(Reading& reading, const SourceFile& file, const Node& release,
                         StringMap variables, const Origin& origin) {
  const auto text = [&](std::string_view key) {
    const std::vector<Node> settings = SettingsOf(file, release, key);
    return settings.empty() ? ""
                            : ScalarText(SubstituteVariables(settings.front().json(), variables));
  };
  // A template's lists go before the release's own.
  const auto items = [&](std::string_view key) {
    std::vector<Node> all;
    for (const Node& list : SettingsOf(file, release, key)) {
      const std::vector<Node> own = list.Items();
      all.insert(all.begin(), own.begin(), own.end());
    }
    return all;
  };
  const Path folder = reading.files.Beside(release, text("chart"));
  const bool is_wrapper = ChartHoldsArc(reading.files, folder);
  const std::optional<charts::Chart> chart = ChartNamedBy(text("chart"));
  if (!chart && !is_wrapper) return;
  const auto condition = variables.find(".Values." + text("condition"));
  if (text("installed") == "false" ||
      (condition != variables.end() && condition->second == "false")) {
    reading.has_skipped_scale_set |= chart != charts::Chart::kController;
    return reading.AddNote(fmt::format("{}: the release {} is skipped, since it is switched off",
                                       release.location().ToString(), text("name")));
  }
  Install install =
      Install::DeclaredBy(release, "helmfile", chart.value_or(charts::Chart::kScaleSet), origin);
  install.name = text("name");
  install.ns = text("namespace");
  install.version = text("version");
  if (const std::string written = text("chart");
      install.version.empty() && Contains(written, ":0."))
    install.version = written.substr(written.rfind(':') + 1);
  if (install.version.empty()) install.version = "*";
  variables[".Release.Name"] = install.name;
  variables[".Release.Namespace"] = install.ns;
  const bool may_be_missing = !IsOneOf(text("missingFileHandler"), {"", "Error"});
  for (const char* key : {"valuesTemplate", "values", "secrets"}) {
    for (const Node& entry : items(key))
      AddValuesEntry(reading, entry, variables, may_be_missing, install);
  }
  for (const std::string_view key : {"setTemplate", "set", "setString"}) {
    for (const Node& setting : items(key)) {
      const Json given = SubstituteVariables(
          At(setting.json(), Has(setting.json(), "values") ? "values" : "value"), variables);
      Json value = key != "setString" ? TypedAsHelmSet(ScalarText(given)) : Json(ScalarText(given));
      if (given.is_array()) value = given;
      if (Has(setting.json(), "file")) value = fmt::format("${{{}}}", setting.TextOr("file"));
      SetValue(install, setting, setting.Require("name").ToText(), std::move(value));
    }
  }
  for (const char* key : {"strategicMergePatches", "jsonPatches", "transformers", "postRenderer"}) {
    for (const Node& setting : SettingsOf(file, release, key)) {
      setting.Fail(
          fmt::format("helmfile's `{}` cannot be read; check what `helmfile template` "
                      "prints",
                      key));
    }
  }
  if (is_wrapper) return ReadChartRelease(reading, folder, install);
  reading.AddInstall(std::move(install));
}

// The first line of the list item that a line is part of, and the line after the item.
std::pair<std::size_t, std::size_t> ItemAround(const Strings& lines, std::size_t line) {
  const auto indent = [&](std::size_t i) { return lines[i].find_first_not_of(' '); };
  std::size_t first = line;
  const auto starts_item = [&](std::size_t i) {
    return Trim(lines[i]).starts_with("- ") && (i == line || indent(i) < indent(line));
  };
  while (first > 0 && !starts_item(first)) --first;
  std::size_t end = line + 1;
  // A directive may have any indentation, so only what follows it shows whether it is inside.
  for (std::size_t i = end; i < lines.size(); ++i) {
    const std::string_view text = Trim(lines[i]);
    if (text.empty() || text.starts_with('#')) continue;
    if (indent(i) > indent(first)) {
      end = i + 1;
    } else if (!text.starts_with("{{")) {
      break;
    }
  }
  return {first, end};
}

}  // namespace

void KeepOnlyArcReleases(SourceFile& file, const StringMap& variables) {
  static const RE2 names_chart(R"(^[\s-]*chart:.*gha-runner-scale-set)");
  static const RE2 top_level_key(R"(^(\w+:|---))");
  static const RE2 opens(R"(\{\{-?\s*(if|range|with|define)\s)");
  static const RE2 closes(R"(\{\{-?\s*end\b)");
  const Strings lines = Split(file.text, '\n');
  Strings kept(lines.size());
  Strings open_directives;
  bool is_in_releases = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (std::string word; RE2::PartialMatch(lines[i], opens, &word))
      open_directives.push_back(word);
    if (RE2::PartialMatch(lines[i], closes) && !open_directives.empty()) open_directives.pop_back();
    // The rest of the file stays, since it may give the releases their values.
    if (RE2::PartialMatch(lines[i], top_level_key))
      is_in_releases = lines[i].starts_with("releases:");
    const bool is_certain = open_directives.empty() && LineOfTemplateDirective(lines[i]) == 0;
    if (lines[i].starts_with("releases:") || (is_certain && !is_in_releases)) kept[i] = lines[i];
    if (!is_certain && !is_in_releases) return;
    if (!RE2::PartialMatch(lines[i], names_chart)) continue;
    if (std::ranges::count(open_directives, "if") < std::ssize(open_directives)) return;
    const auto [first, end] = ItemAround(lines, i);
    for (std::size_t line = first; line < end; ++line) kept[line] = lines[line];
  }
  const std::string text = Join(kept, "\n");
  if (LineOfTemplateDirective(text) > 0 || !MentionsArc(std::string_view(text))) return;
  try {
    for (YamlDocument& document :
         ParseWithPlaceholders(text, file.path, variables, &file.repeated_keys))
      file.documents.emplace_back(std::move(document), file.path);
    file.error.reset();
  } catch (const InputError&) {
    // The error of the whole file says more than that of a part.
    return;
  }
}

bool IsHelmfile(const SourceFile& file) {
  return std::ranges::any_of(file.documents, [](const Node& document) {
    return !Has(document.json(), "kind") &&
           std::ranges::any_of(Items(document.json(), "releases"), [](const Json& release) {
             return Has(release, "chart") || Has(release, "inherit");
           });
  });
}

void ReadHelmfile(Reading& reading, const SourceFile& file, const Origin& origin) {
  for (const auto& environment : EnvironmentsOf(reading, file)) {
    const Origin own = {origin.root / environment.first, origin.file};
    for (const Node& document : file.documents) {
      if (Items(document.json(), "releases").empty()) continue;
      for (const Node& release : ItemsAt(document, {"releases"}))
        reading.Try([&] { ReadHelmfileRelease(reading, file, release, environment.second, own); });
    }
  }
}

}  // namespace arcsim::setup
