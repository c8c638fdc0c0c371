#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/setup/install.h"
#include "sim/setup/source_files.h"

namespace arcsim::setup {

// A Kubernetes object in a user's files, as the tools that lead to it leave it.
struct Manifest {
  const Json& json() const { return node.json(); }
  const std::string& kind() const { return Text(json(), "kind"); }
  const std::string& name() const { return Text(json(), "metadata", "name"); }
  const std::string& ns() const { return Text(json(), "metadata", "namespace"); }
  bool Is(std::string_view group, std::string_view of_kind) const;

  Node node;
  Origin origin;
  // The patches that kustomize may have applied to it.
  std::vector<Node> patches;
  // For a generated ConfigMap or Secret, the file that gave each key.
  StringMap data_files;
  // The Flux Kustomization that applies it, which may give its variables values.
  std::optional<Node> flux_kustomization;
};

// What the readers of all forms add to.
struct Reading {
  // Runs one reader. Its InputError is recorded, so that the others still run.
  void Try(const std::function<void()>& read);
  void AddError(const InputError& error);
  // Each of these keeps a repeated one only once.
  void AddNote(const std::string& note);
  void AddWarning(const Location& location, const std::string& message);

  // Lays each document of a values file over the install's values. Throws InputError.
  void AddValuesFile(Install& install, const Path& path, const Node& reference,
                     const StringMap& file_variables = {});
  // The same for values that a string holds as YAML.
  void AddEmbeddedValues(Install& install, const Node& text);
  void WarnOfTypingMistakes(const SourceFile& file);
  // Throws InputError for the legacy chart.
  void AddInstall(Install install);

  // The object that one in `from` refers to. A namespace that is not known matches any.
  const Manifest* FindManifest(std::string_view kind, const std::string& ns,
                               const std::string& name, const Origin& from) const;

  SourceFiles files;
  // From --var.
  StringMap variables;
  std::vector<Install> installs;
  std::vector<Manifest> manifests;
  // Every ConfigMap, Secret and GitRepository as it is written. Flux needs them before all of the
  // manifests have been read.
  std::vector<Manifest> written_sources;
  std::vector<InputError> errors;
  // Whether the files have a scale set that they switch off.
  bool has_skipped_scale_set = false;
  Strings notes;
  std::vector<reports::Warning> warnings;
};

}  // namespace arcsim::setup
