#pragma once

#include "sim/setup/reading.h"

namespace arcsim::setup {

bool IsHelmfile(const SourceFile& file);

// For a helmfile that is not YAML until its directives have run. If all of them are about other
// releases, or are conditions around ARC's, the file loses those releases and its error.
void KeepOnlyArcReleases(SourceFile& file, const StringMap& variables);

// Adds ARC's installs among its releases, in each of its environments. A release that cannot be
// read is recorded as an error.
void ReadHelmfile(Reading& reading, const SourceFile& file, const Origin& origin);

}  // namespace arcsim::setup
