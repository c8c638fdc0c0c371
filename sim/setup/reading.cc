#include "sim/setup/reading.h"

#include <fmt/format.h>

#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {

bool Manifest::Is(std::string_view group, std::string_view of_kind) const {
  return kind() == of_kind && Text(json(), "apiVersion").starts_with(group);
}

void Reading::Try(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    AddError(error);
  }
}

void Reading::AddError(const InputError& error) {
  const auto is_same = [&](const InputError& known) {
    return std::string_view(known.what()) == error.what();
  };
  if (std::ranges::none_of(errors, is_same)) errors.push_back(error);
}

void Reading::AddNote(const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

void Reading::AddWarning(const Location& location, const std::string& message) {
  const auto is_same = [&](const reports::Warning& known) {
    return known.message == message && known.location.ToString() == location.ToString();
  };
  if (std::ranges::none_of(warnings, is_same)) warnings.push_back({location, message});
}

void Reading::AddValuesFile(Install& install, const Path& path, const Node& reference,
                            const StringMap& file_variables) {
  for (const Node& document : files.Use(path, reference)) {
    install.AddValues(
        file_variables.empty()
            ? document
            : ChangedNode(document, SubstituteVariables(document.json(), file_variables)));
  }
  install.AddFile(files.NormalPath(path));
}

void Reading::AddEmbeddedValues(Install& install, const Node& text) {
  if (!text.json().is_string()) text.FailAsNot("YAML in a string");
  const Location key = text.location();
  // Empty lines give the keys the lines that they have in the file. A block starts below its key.
  const bool is_block = Contains(AsText(text.json()), "\n");
  const std::string padding(std::max(0, is_block ? key.line : key.line - 1), '\n');
  SourceFile embedded{.path = key.file};
  for (YamlDocument& document : ParseWithPlaceholders(padding + AsText(text.json()), key.file,
                                                      variables, &embedded.repeated_keys)) {
    std::ranges::move(FindPastedText(document, key.file), std::back_inserter(embedded.pasted_text));
    install.AddValues(Node(std::move(document), key.file));
  }
  WarnOfTypingMistakes(embedded);
}

void Reading::WarnOfTypingMistakes(const SourceFile& file) {
  for (const InputError& pasted : file.pasted_text) AddWarning(pasted.location(), pasted.cause());
  for (const LineTree& repeat : file.repeated_keys) {
    AddWarning(
        {file.path, repeat.line},
        fmt::format("the key {} is repeated; as in Helm, only this last one counts", repeat.key));
  }
}

void Reading::AddInstall(Install install) {
  if (install.chart == charts::Chart::kLegacy) {
    throw InputError(install.location,
                     LegacyRefusal("this " + install.form + " installs the chart"));
  }
  installs.push_back(std::move(install));
}

const Manifest* Reading::FindManifest(std::string_view kind, const std::string& ns,
                                      const std::string& name, const Origin& from) const {
  const Manifest* best = nullptr;
  const auto rank = [&](const Manifest& manifest) {
    return std::pair(from.ClosenessTo(manifest.origin), manifest.ns() == ns);
  };
  for (const auto* candidates : {&manifests, &written_sources}) {
    for (const Manifest& manifest : *candidates) {
      if (manifest.name() != name || manifest.kind() != kind) continue;
      if (manifest.ns() != ns && !manifest.ns().empty() && !ns.empty()) continue;
      if (best == nullptr || rank(manifest) > rank(*best)) best = &manifest;
    }
  }
  return best;
}

}  // namespace arcsim::setup
