#include "sim/setup/forms/plain_values.h"

#include <span>

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/setup/arc_charts.h"

namespace arcsim::setup {
namespace {

using charts::Chart;

struct ValuesFile {
  const Json& values() const { return node.json(); }
  bool has_url() const { return !Text(values(), "githubConfigUrl").empty(); }
  std::string scale_set_name() const { return ScalarText(At(values(), "runnerScaleSetName")); }
  bool has_containers() const { return Has(values(), "template", "spec", "containers"); }

  Node node;
  Path path;
  bool is_named = false;
  // The files that go under it, and then itself.
  std::vector<const ValuesFile*> stack;
  // Whether it is only a part of other installs.
  bool is_only_a_base = false;
};

std::ptrdiff_t UnknownKeys(Chart chart, const Json& values, bool at_top_only) {
  const releases::Release newest{releases::Versions().back()};
  return std::ranges::count_if(
      charts::IgnoredValues({.chart = chart, .release = newest, .values = values}),
      [&](const std::string& path) { return !at_top_only || !Contains(path, "."); });
}

// Most of the controller's keys, such as replicaCount, are those of any chart.
bool AreControllerValues(const Json& values, const Path& path, bool is_beside_arc) {
  static const RE2 arc_folder(R"((?i)(^|[^a-z])(arc|gha)([^a-z]|$)|runner)");
  const Json flags = {{"flags", At(values, "flags")}};
  const bool is_in_arc_folder = RE2::PartialMatch(path.string(), arc_folder);
  const bool is_called_controller =
      Contains(Lower((FolderOf(path).filename() / path.stem()).string()), "controller");
  const bool has_flag =
      std::ssize(Entries(values, "flags")) > UnknownKeys(Chart::kController, flags, false);
  if (has_flag && (is_in_arc_folder || is_called_controller ||
                   UnknownKeys(Chart::kController, values, true) == 0))
    return true;
  if (Has(values, "metrics", "controllerManagerAddr")) return true;
  if (Text(values, "image", "repository").ends_with(names::kControllerChart)) return true;
  const bool is_only_called_so = IsOneOf(ReplaceAll(Lower(path.stem().string()), "values", ""),
                                         {"controller", "controller-", "-controller"});
  return is_called_controller && (is_in_arc_folder || is_beside_arc || is_only_called_so) &&
         UnknownKeys(Chart::kController, values, false) == 0;
}

// In a folder a file must show that it is ARC's. One that the user names need only have a key of
// it.
std::optional<Chart> ChartOfValues(const Json& values, const Path& path, bool is_named,
                                   bool is_beside_arc) {
  if (AreScaleSetValues(values)) return Chart::kScaleSet;
  // Many a controller's values still have the legacy chart's authSecret, which it ignores.
  if (AreLegacyValues(values) && !AreControllerValues(values, path, is_beside_arc)) {
    return is_named || Has(values, "githubWebhookServer") || Has(values, "authSecret", "create")
               ? std::optional(Chart::kLegacy)
               : std::nullopt;
  }
  const bool has_runner =
      Has(FindItem(At(values, "template", "spec", "containers"), "name", "runner"));
  if ((has_runner || is_beside_arc) && UnknownKeys(Chart::kScaleSet, values, true) == 0 &&
      (Has(values, "template") || Has(values, "runnerGroup") || Has(values, "proxy")))
    return Chart::kScaleSet;
  if (AreControllerValues(values, path, is_beside_arc)) return Chart::kController;
  if (!is_named) return std::nullopt;
  const std::ptrdiff_t not_controllers = UnknownKeys(Chart::kController, values, true);
  const std::ptrdiff_t not_scale_sets = UnknownKeys(Chart::kScaleSet, values, true);
  if (!values.empty() && std::min(not_controllers, not_scale_sets) == std::ssize(values))
    return std::nullopt;
  return not_controllers < not_scale_sets ? Chart::kController : Chart::kScaleSet;
}

bool IsCalledABase(const ValuesFile& file) {
  static const RE2 word("(?i)(^|[^a-z])(common|base|defaults|shared|global)([^a-z]|$)");
  const std::string name = FolderOf(file.path).filename() / file.path.stem();
  return file.scale_set_name().empty() && RE2::PartialMatch(name, word);
}

bool AnyOf(const ValuesFile& file, const std::function<bool(const ValuesFile&)>& is_true) {
  return std::ranges::any_of(file.stack, [&](const ValuesFile* part) { return is_true(*part); });
}

// Whether `file` can go over `under` without taking the place of another scale set.
bool CanGoOver(const ValuesFile& file, const ValuesFile& under) {
  if (file.is_named != under.is_named) return false;
  if (file.has_url() && AnyOf(under, &ValuesFile::has_url)) return false;
  const bool is_sibling = under.stack.size() > 1 && !under.has_url();
  if (file.is_named) {
    const bool renames =
        !file.scale_set_name().empty() && AnyOf(under, [&](const ValuesFile& part) {
          return !IsOneOf(part.scale_set_name(), {"", file.scale_set_name()});
        });
    if (renames) return under.has_url();
    // Two files over one base that set the same key are two scale sets.
    const bool overlaps = std::ranges::any_of(AsEntries(file.values()), [&](const auto& entry) {
      const auto& [key, value] = entry;
      return under.values().contains(key);
    });
    const bool is_rival =
        (file.has_containers() && under.has_containers()) ||
        (overlaps && IsCalledABase(*under.stack.front()) && !IsCalledABase(under));
    return !(is_sibling && is_rival);
  }
  // In a folder, the order of files means nothing, so only a base or a complete file is built on.
  const Path folder = FolderOf(under.path);
  if (IsCalledABase(under)) {
    const bool is_in_base_folder = !IsCalledABase({under.node, under.path.filename()});
    return IsWithin(file.path, is_in_base_folder ? FolderOf(folder) : folder);
  }
  return under.has_url() && IsWithin(file.path, folder);
}

// Of two that would do, a named file takes the later, and another the one with the most like name.
const ValuesFile* FileUnder(const ValuesFile& file, std::span<const ValuesFile> earlier) {
  const ValuesFile* best = nullptr;
  std::ptrdiff_t best_likeness = 0;
  for (const ValuesFile& under : earlier) {
    if (!CanGoOver(file, under)) continue;
    const std::string& a = file.path.native();
    std::ptrdiff_t likeness = std::ranges::mismatch(a, under.path.native()).in1 - a.begin();
    if (IsCalledABase(under) && AnyOf(under, &ValuesFile::has_url)) likeness = PTRDIFF_MAX;
    if (!file.is_named && likeness < best_likeness) continue;
    best = &under;
    best_likeness = likeness;
  }
  return best;
}

// Whether a file that `file` goes over is also a scale set in its own right.
bool AlsoStandsAlone(const ValuesFile& under, const ValuesFile& file) {
  if (!under.has_url() || IsCalledABase(under)) return false;
  if (!file.is_named) return true;
  return !file.scale_set_name().empty() && under.scale_set_name() != file.scale_set_name() &&
         (!under.scale_set_name().empty() || (under.has_containers() && file.has_containers()));
}

std::string ReleaseNameFor(const Path& file, std::size_t scale_sets) {
  static const RE2 not_allowed("[^a-z0-9]+");
  std::string name = Lower(file.stem().string());
  RE2::GlobalReplace(&name, not_allowed, "-");
  name = Trim(ReplaceAll(ReplaceAll(name, "-values-", "-"), "values", "").substr(0, 30), "-");
  if (name.empty() || name == "stdin") name = "arc-runner-set";
  return scale_sets == 0 ? name : fmt::format("{}-{}", name, scale_sets + 1);
}

void AddInstallsOf(Reading& reading, Chart chart, std::vector<ValuesFile> files) {
  std::ranges::stable_sort(files, {}, [](const ValuesFile& file) {
    return file.is_named ? 0 : IsCalledABase(file) ? 1 : file.has_url() ? 2 : 3;
  });
  // A shell sorts `*.yaml` by name, which may put a base after the files that build on it.
  if (std::ranges::count_if(files,
                            [](const auto& file) { return !file.scale_set_name().empty(); }) > 1) {
    std::ranges::stable_partition(
        files, [](const ValuesFile& file) { return file.is_named && IsCalledABase(file); });
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    ValuesFile& file = files[i];
    if (const ValuesFile* under = FileUnder(file, std::span(files).first(i))) {
      file.stack = under->stack;
      files[under - files.data()].is_only_a_base |= !AlsoStandsAlone(*under, file);
    }
    file.stack.push_back(&file);
  }
  std::size_t count = 0;
  for (const ValuesFile& file : files) {
    if (file.is_only_a_base) continue;
    const Origin origin = {file.is_named ? kNamedFilesRoot : file.path, file.path};
    Install install =
        Install::DeclaredBy(NodeOf({}, {file.path}), std::string(kPlainValuesForm), chart, origin);
    install.files.clear();
    install.name_assumed = install.is_installed_by_hand = true;
    for (const ValuesFile* part : file.stack) install.AddValues(part->node);
    if (chart == Chart::kScaleSet) {
      const bool is_shared = std::ranges::count(files, file.stack.front(), [](const auto& other) {
                               return other.stack.front();
                             }) > std::ssize(file.stack);
      install.name = ReleaseNameFor(is_shared ? file.path : file.stack.front()->path, count++);
    }
    reading.AddInstall(std::move(install));
  }
}

// A wrapper chart's values have each chart's under its name or an alias.
std::vector<std::pair<Chart, Node>> WrappedValues(const Node& document) {
  std::vector<std::pair<Chart, Node>> found;
  for (const Node& entry : document.Entries()) {
    const std::optional<Chart> chart = ChartNamedBy(entry.key());
    if (!entry.json().is_object() || Has(entry.json(), "chart")) continue;
    if (chart && chart != Chart::kLegacy) {
      found.emplace_back(*chart, entry);
    } else if (Has(entry.json(), "githubConfigUrl") && !Has(document.json(), "githubConfigUrl") &&
               UnknownKeys(Chart::kScaleSet, entry.Without("enabled").json(), true) == 0) {
      found.emplace_back(Chart::kScaleSet, entry.Without("enabled"));
    }
  }
  return found;
}

}  // namespace

std::vector<Node> ReadPlainValues(Reading& reading, const std::vector<Node>& documents) {
  std::map<Chart, std::vector<ValuesFile>> by_chart;
  std::vector<Node> others;
  std::set<Path> folders;
  for (const Node& document : documents) {
    if (AreScaleSetValues(document.json())) folders.insert(FolderOf(document.location().file));
  }
  for (const Node& document : documents) {
    const SourceFile& file = reading.files.Get(document.location().file);
    const bool is_beside_arc =
        folders.contains(FolderOf(file.path)) || folders.contains(FolderOf(FolderOf(file.path)));
    std::vector<std::pair<Chart, Node>> parts;
    if (document.json().is_object()) parts = WrappedValues(document);
    if (document.json().is_object() && parts.empty()) {
      if (const auto chart =
              ChartOfValues(document.json(), file.path, file.is_named, is_beside_arc))
        parts.emplace_back(*chart, document);
    }
    if (parts.empty()) others.push_back(document);
    for (const auto& [chart, node] : parts) {
      if (chart != Chart::kLegacy) {
        by_chart[chart].push_back({node, file.path, file.is_named});
        continue;
      }
      reading.AddError(InputError(node.Find("authSecret").value_or(node).location(),
                                  LegacyRefusal("these are values of the legacy chart, and so")));
    }
  }
  for (auto& [chart, files] : by_chart) AddInstallsOf(reading, chart, std::move(files));
  return others;
}

}  // namespace arcsim::setup
