#pragma once

#include "sim/setup/reading.h"

// The last look at what no reader has taken, so that an install in a form that arcsim does not know
// is an error and never a silent pass.
namespace arcsim::setup {

// Records an error if this document installs ARC, or is an object of its legacy mode.
void RefuseIfArc(Reading& reading, const Node& document);

// The same for a file that is not YAML: a template, a program, or one with a mistake in it.
void RefuseIfArc(Reading& reading, const SourceFile& file);
// The same for a template of a chart of the user's own. Returns whether it did.
bool RefuseTemplateIfArc(Reading& reading, const SourceFile& file);

}  // namespace arcsim::setup
