#pragma once

#include <vector>

#include "sim/setup/reading.h"

// Argo CD's Applications and ApplicationSets.
namespace arcsim::setup {

bool IsArgoApplication(const Manifest& manifest);
bool IsArgoApplicationSet(const Manifest& manifest);

// An Application itself, those that an ApplicationSet's generators make, or none for another
// kind. Throws InputError if ARC is installed through a generator that depends on more than the
// files.
std::vector<Manifest> ApplicationsOf(const SourceFiles& files, const Manifest& manifest);

// Its one source, or its several.
std::vector<Node> SourcesOf(const Manifest& application);

// The folder of manifests that a source applies, if it is one of this repository's.
std::optional<Path> FolderOfSource(const SourceFiles& files, const Node& source);

// Adds ARC's installs, if this source is a chart that has any. Returns whether it is a chart, as
// opposed to a folder of manifests. Throws InputError.
bool ReadArgoChart(Reading& reading, const Manifest& application, const Node& source);

}  // namespace arcsim::setup
