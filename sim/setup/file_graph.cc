#include "sim/setup/file_graph.h"

#include <ranges>

#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/argo.h"
#include "sim/setup/forms/flux.h"
#include "sim/setup/forms/kustomization.h"
#include "sim/setup/forms/wrapper_chart.h"

namespace arcsim::setup {

FileGraph::FileGraph(Reading& reading) : reading_(reading) {
  for (const SourceFile* file : reading.files.listed()) {
    for (const Node& document : file->documents) {
      if (Text(document.json(), "apiVersion").starts_with("source.toolkit.fluxcd.io/") &&
          MentionsArc(At(document.json(), "spec")))
        arc_sources_.insert(Text(document.json(), "metadata", "name"));
    }
  }
}

std::vector<Path> FileGraph::StartingPoints() {
  std::vector<Path> points;
  for (const SourceFile* file : reading_.files.listed()) {
    points.push_back(IsKustomizationName(file->path) ? FolderOf(file->path) : file->path);
  }
  // The reverse of the order in which a depth-first search finishes puts each before those that it
  // leads to, even where Flux applies the folder that holds its own Kustomization.
  std::set<Path> seen;
  std::vector<Path> finished;
  for (const Path& point : points | std::views::reverse) Visit(point, seen, finished);
  const std::set<Path> listed(points.begin(), points.end());
  std::erase_if(finished, [&](const Path& path) { return !listed.contains(path); });
  std::ranges::reverse(finished);
  return finished;
}

void FileGraph::Visit(const Path& path, std::set<Path>& seen, std::vector<Path>& finished) {
  if (!seen.insert(path).second) return;
  for (const Path& target : TargetsOf(path) | std::views::reverse) Visit(target, seen, finished);
  finished.push_back(path);
}

bool FileGraph::IsSwitchedOff(const Path& path) {
  static const RE2 commented_item(R"re((?m)^[ \t]*#[# \t]*- +"?([\w./-]+))re");
  const bool is_file = !IsFolder(path);
  if (is_file && reading_.files.Get(path).is_named) return false;
  for (Path folder = FolderOf(path); folder != path; folder = FolderOf(folder)) {
    if (const std::optional<Path> file = KustomizationFileIn(folder)) {
      const std::vector<Path>& targets = TargetsOf(folder);
      if (is_file && folder == FolderOf(path) && std::ranges::count(targets, path) == 0)
        return true;
      re2::StringPiece rest = reading_.files.Get(*file).text;
      for (std::string item; RE2::FindAndConsume(&rest, commented_item, &item);) {
        const Path target = reading_.files.NormalPath(folder / item);
        if (IsWithin(path, target) && std::ranges::count(targets, target) == 0) return true;
      }
    }
    if (folder == FolderOf(folder)) break;
  }
  return false;
}

bool FileGraph::IsArcObject(const Json& document) const {
  const Json& spec = At(document, "spec");
  return MentionsArc(document) || arc_sources_.contains(Text(spec, "chartRef", "name"));
}

bool FileGraph::LeadsToArc(const Manifest& manifest) {
  std::set<Path> seen;
  return IsArcObject(manifest.json()) ||
         std::ranges::any_of(TargetsOf(manifest.node),
                             [&](const Path& target) { return LeadsToArc(target, seen); });
}

bool FileGraph::LeadsToArc(const Path& path, std::set<Path>& seen) {
  if (!seen.insert(path).second) return false;
  if (IsFile(path)) {
    const SourceFile& file = reading_.files.Get(path);
    if (std::ranges::any_of(file.documents,
                            [&](const Node& node) { return IsArcObject(node.json()); }))
      return true;
  } else if (const std::optional<Path> file = KustomizationFileIn(path)) {
    if (MentionsArc(std::string_view(reading_.files.Get(*file).text))) return true;
  }
  return ChartHoldsArc(reading_.files, path) ||
         std::ranges::any_of(TargetsOf(path),
                             [&](const Path& target) { return LeadsToArc(target, seen); });
}

std::vector<Path> FileGraph::TargetsOf(const Node& document) const {
  const Manifest manifest{document};
  std::vector<Path> targets;
  const auto add = [&](const std::optional<Path>& target) {
    if (target) targets.push_back(*target);
  };
  if (IsFluxKustomization(manifest)) add(FolderAppliedBy(reading_, document));
  const Json& chart = At(document.json(), "spec", "chart", "spec");
  if (IsFluxHelmRelease(manifest) && Text(chart, "sourceRef", "kind") == "GitRepository" &&
      !IsTopPath(Text(chart, "chart")))
    add(reading_.files.FromTop(document, Text(chart, "chart")));
  try {
    for (const Manifest& application : ApplicationsOf(reading_.files, manifest)) {
      for (const Node& source : SourcesOf(application)) add(FolderOfSource(reading_.files, source));
    }
  } catch (const InputError&) {
    // It is reported when the document itself is read.
    return targets;
  }
  return targets;
}

const std::vector<Path>& FileGraph::TargetsOf(const Path& path) {
  const auto [entry, is_new] = targets_.try_emplace(path);
  std::vector<Path>& targets = entry->second;
  if (!is_new) return targets;
  if (!IsFolder(path)) {
    for (const Node& document : reading_.files.Get(path).documents)
      std::ranges::move(TargetsOf(document), std::back_inserter(targets));
  } else if (const std::optional<Path> file = KustomizationFileIn(path)) {
    for (const Node& document : reading_.files.Get(*file).documents) {
      for (const std::string& written : PathsNamedBy(document.json())) {
        const Path target = reading_.files.NormalPath(path / written);
        if (IsFile(target) || KustomizationFileIn(target)) targets.push_back(target);
      }
    }
  } else if (!IsChartFolder(path)) {
    for (const Path& inner : ManifestsAndFoldersIn(path))
      targets.push_back(reading_.files.NormalPath(inner));
  }
  return targets;
}

}  // namespace arcsim::setup
