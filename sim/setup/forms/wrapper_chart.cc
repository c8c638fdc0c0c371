#include "sim/setup/forms/wrapper_chart.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"

namespace arcsim::setup {
namespace {

// Local dependencies could lead in a circle.
constexpr int kDeepestDependency = 4;

const Node* ChartFileIn(SourceFiles& files, const Path& folder) {
  if (!IsChartFolder(folder)) return nullptr;
  const SourceFile& file = files.Get(folder / "Chart.yaml");
  return file.documents.empty() ? nullptr : &file.documents.front();
}

// The folder of a dependency that is part of the repository.
std::optional<Path> LocalDependency(SourceFiles& files, const Path& folder,
                                    const Json& dependency) {
  constexpr std::string_view kLocal = "file://";
  const std::string& repository = Text(dependency, "repository");
  const Path path = repository.starts_with(kLocal) ? folder / repository.substr(kLocal.size())
                                                   : folder / "charts" / Text(dependency, "name");
  return IsChartFolder(path) ? std::optional(files.NormalPath(path)) : std::nullopt;
}

// Other charts may have the legacy one's name, as a wrapper in a folder of that name often does.
std::optional<charts::Chart> CopiedChart(const Node& chart_file) {
  const auto chart = ChartNamedBy(Text(chart_file.json(), "name"));
  const bool is_copy = !Has(chart_file.json(), "dependencies") && chart != charts::Chart::kLegacy;
  return is_copy ? chart : std::nullopt;
}

bool HoldsArc(SourceFiles& files, const Path& folder, int depth) {
  const Node* chart_file = ChartFileIn(files, folder);
  if (chart_file == nullptr || depth > kDeepestDependency) return false;
  if (CopiedChart(*chart_file)) return true;
  return std::ranges::any_of(
      Items(chart_file->json(), "dependencies"), [&](const Json& dependency) {
        const std::optional<Path> local = LocalDependency(files, folder, dependency);
        return ChartNamedBy(Text(dependency, "name")) ||
               (local && HoldsArc(files, *local, depth + 1));
      });
}

const Json& ValueAtPath(const Json& values, std::string_view dotted) {
  const Json* value = &values;
  for (const std::string& key : Split(Trim(dotted), '.')) value = &At(*value, key);
  return *value;
}

// As in Helm, the first condition that is set decides, and otherwise the tags do.
bool IsEnabled(const Json& dependency, const Json& values) {
  for (const std::string& condition : Split(Text(dependency, "condition"), ',')) {
    const Json& value = ValueAtPath(values, condition);
    if (value.is_boolean()) return Flag(value);
  }
  bool has_false_tag = false;
  for (const std::string& tag : ToStrings(At(dependency, "tags"))) {
    if (Flag(values, "tags", tag)) return true;
    has_false_tag |= Has(values, "tags", tag);
  }
  return !has_false_tag;
}

// The release with the chart's own values under those that it has.
Install WithChartValues(Reading& reading, const Path& folder, const Install& release) {
  Install combined = release;
  combined.values = Json::object();
  combined.layers.clear();
  combined.AddFile(reading.files.NormalPath(folder / "Chart.yaml"));
  if (IsFile(folder / "values.yaml"))
    reading.AddValuesFile(combined, folder / "values.yaml", *ChartFileIn(reading.files, folder));
  sim::MergeValues(combined.values, release.values);
  std::ranges::copy(release.layers, std::back_inserter(combined.layers));
  return combined;
}

// The part of a release that one dependency sees.
Install PartFor(const Node& dependency, const Install& release) {
  const std::string key = dependency.TextOr("alias", dependency.TextOr("name"));
  Install part = release;
  part.values = At(release.values, key).is_object() ? At(release.values, key) : Json::object();
  part.layers.clear();
  for (const Node& layer : release.layers) {
    if (const auto own = NodeAt(layer, {key})) part.layers.push_back(*own);
  }
  // Helm reads these, and not the chart.
  for (const std::string& condition : Split(Text(dependency.json(), "condition"), ',')) {
    const Strings path = Split(Trim(condition), '.');
    if (path.size() == 2 && path[0] == key) part.values.erase(path[1]);
  }
  return part;
}

std::string LockedVersion(SourceFiles& files, const Path& folder, const Node& dependency) {
  std::string written = ScalarText(At(dependency.json(), "version"));
  const bool is_range = written.find_first_of("*xX^~<>") != std::string::npos;
  if (!is_range || !IsFile(folder / "Chart.lock")) return written;
  for (const Node& lock : files.Get(folder / "Chart.lock").documents) {
    const Json& locked =
        FindItem(At(lock.json(), "dependencies"), "name", Text(dependency.json(), "name"));
    if (Has(locked, "version")) return ScalarText(At(locked, "version"));
  }
  return written;
}

// The chart's own templates are not rendered, so those that could matter are named.
void NoteTemplates(Reading& reading, const Path& folder) {
  Strings names;
  for (SourceFile* file : reading.files.listed()) {
    if (!IsWithin(file->path, reading.files.NormalPath(folder / "templates"))) continue;
    if (file->path.extension() != ".tpl") names.push_back(file->path.filename());
  }
  if (names.empty()) return;
  reading.AddNote(
      fmt::format("the templates of the chart in {} are not rendered ({}); to include "
                  "them, check what `helm template` prints",
                  folder.string(), Join(names, ", ")));
}

void CollectInstalls(Reading& reading, const Path& folder, const Install& release, int depth,
                     std::vector<std::pair<std::string, Install>>& by_alias) {
  const Node& chart_file =
      reading.files.Use(folder / "Chart.yaml", NodeOf({}, release.location)).at(0);
  Install combined = WithChartValues(reading, folder, release);
  if (const auto copied = CopiedChart(chart_file)) {
    for (SourceFile* file : reading.files.listed()) file->is_used |= IsWithin(file->path, folder);
    combined.chart = copied;
    combined.version = ScalarText(At(chart_file.json(), "appVersion"));
    if (combined.version.empty()) combined.version = ScalarText(At(chart_file.json(), "version"));
    reading.AddNote(
        fmt::format("{} is a copy of ARC's chart: its values are read, and any change "
                    "to its templates is not, unless you give --charts",
                    folder.string()));
    by_alias.emplace_back("", std::move(combined));
    return;
  }
  NoteTemplates(reading, folder);
  for (const Node& dependency : ItemsAt(chart_file, {"dependencies"})) {
    const std::optional<Path> local = LocalDependency(reading.files, folder, dependency.json());
    const auto chart = ChartNamedBy(Text(dependency.json(), "name"));
    if (!chart && !(local && HoldsArc(reading.files, *local, depth + 1))) continue;
    if (!IsEnabled(dependency.json(), combined.values)) {
      reading.has_skipped_scale_set |= chart != charts::Chart::kController;
      reading.AddNote(fmt::format("{}: this dependency is skipped, since the values switch it off",
                                  dependency.location().ToString()));
      continue;
    }
    Install part = PartFor(dependency, combined);
    const std::size_t first = by_alias.size();
    if (local && HoldsArc(reading.files, *local, depth + 1)) {
      CollectInstalls(reading, *local, part, depth + 1, by_alias);
    } else {
      part.chart = chart;
      part.version = LockedVersion(reading.files, folder, dependency);
      part.location = dependency.location();
      by_alias.emplace_back("", std::move(part));
    }
    for (std::size_t i = first; i < by_alias.size(); ++i)
      by_alias[i].first = dependency.TextOr("alias", by_alias[i].first);
  }
}

// Other values files of the chart are those that set a key of its own values or dependencies.
std::vector<SourceFile*> OtherValuesFiles(Reading& reading, const Path& folder) {
  const Json& chart_file = ChartFileIn(reading.files, folder)->json();
  const auto sets_a_dependency = [&](const Node& document) {
    return std::ranges::any_of(Items(chart_file, "dependencies"), [&](const Json& dependency) {
      return Has(document.json(), Text(dependency, Has(dependency, "alias") ? "alias" : "name"));
    });
  };
  std::vector<SourceFile*> found;
  for (SourceFile* file : reading.files.listed()) {
    const bool is_own = file->path == reading.files.NormalPath(folder / "values.yaml");
    if (is_own || file->is_used || !(file->is_named || IsWithin(file->path, folder))) continue;
    if (std::ranges::any_of(file->documents, sets_a_dependency)) found.push_back(file);
  }
  return found;
}

// Whether two of these files give one dependency different URLs or names.
bool NameDifferentScaleSets(const std::vector<SourceFile*>& files) {
  std::map<Strings, std::string> given;
  for (const SourceFile* file : files) {
    for (const auto& [alias, values] : AsEntries(file->documents.front().json())) {
      for (const char* key : {"githubConfigUrl", "runnerScaleSetName"}) {
        const std::string& text = Text(values, key);
        if (!text.empty() && given.try_emplace({alias, key}, text).first->second != text)
          return true;
      }
    }
  }
  return false;
}

}  // namespace

bool IsChartFolder(const Path& folder) { return IsFile(folder / "Chart.yaml"); }

bool IsCopyOfArcChart(SourceFiles& files, const Path& folder) {
  const Node* chart_file = ChartFileIn(files, folder);
  return chart_file != nullptr && CopiedChart(*chart_file);
}

bool ChartHoldsArc(SourceFiles& files, const Path& folder) { return HoldsArc(files, folder, 0); }

void ReadChartRelease(Reading& reading, const Path& folder, const Install& release) {
  std::vector<std::pair<std::string, Install>> by_alias;
  CollectInstalls(reading, folder, release, 0, by_alias);
  for (auto& [alias, install] : by_alias) {
    // Here each chart is a release of its own, so it needs a name of its own. A scale set's objects
    // are named by runnerScaleSetName, whose default is the name of the real release.
    const bool is_renamed = by_alias.size() > 1 && install.chart == charts::Chart::kScaleSet;
    if (is_renamed) {
      install.values.emplace("runnerScaleSetName", install.name);
      install.name = alias.empty() ? install.name + "-scale-set" : Lower(alias);
    }
    reading.AddInstall(std::move(install));
  }
}

void ReadChartOnItsOwn(Reading& reading, const Path& folder, const Origin& origin) {
  const Node& chart_file = *ChartFileIn(reading.files, folder);
  Install release =
      Install::DeclaredBy(chart_file, "wrapper chart", charts::Chart::kScaleSet, origin);
  release.name = Lower(chart_file.TextOr("name"));
  if (CopiedChart(chart_file)) release.form = "copy of the chart";
  release.name_assumed = release.is_installed_by_hand = true;
  const std::vector<SourceFile*> others = OtherValuesFiles(reading, folder);
  if (std::ranges::any_of(others, &SourceFile::is_named) && !NameDifferentScaleSets(others)) {
    for (const SourceFile* file : others) reading.AddValuesFile(release, file->path, chart_file);
  } else if (!others.empty()) {
    for (const SourceFile* file : others) {
      Install environment = release;
      environment.origin.root = environment.origin.file = file->path;
      reading.AddValuesFile(environment, file->path, chart_file);
      ReadChartRelease(reading, folder, environment);
    }
    return;
  }
  ReadChartRelease(reading, folder, release);
}

}  // namespace arcsim::setup
