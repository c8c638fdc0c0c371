#pragma once

#include "sim/setup/reading.h"

// Flux's HelmReleases, and the variables that its Kustomizations give them.
namespace arcsim::setup {

bool IsFluxKustomization(const Manifest& manifest);
bool IsFluxHelmRelease(const Manifest& manifest);

// The folder that a Flux Kustomization applies, if it is one of this repository's.
std::optional<Path> FolderAppliedBy(const Reading& reading, const Node& kustomization);

// The values of `postBuild` for what a Flux Kustomization applies, with --var over them.
StringMap FluxVariables(const Reading& reading, const Manifest& applied);

// Adds ARC's installs, if the HelmRelease has any. Its chart's source and `valuesFrom` are looked
// up among the manifests, so all of those must have been read. Throws InputError.
void ReadHelmRelease(Reading& reading, const Manifest& helm_release);

}  // namespace arcsim::setup
