#pragma once

#include "sim/setup/reading.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {

// Makes an install's name and values ready for its chart: each placeholder gets a stand-in, with a
// note, and mistakes of typing and pasting become warnings.
void PrepareValues(Reading& reading, Install& install);

// Names the placeholders of one file, if there were any.
void NoteUnknownVariables(Reading& reading, const std::string& file,
                          const UnknownVariables& unknown);

// Gives working credentials to a map that has only placeholders for them. That is a warning unless
// `are_variables`, since nothing would fill them in.
void StandInForCredentials(Reading& reading, Json& credentials, bool are_variables,
                           const Location& location);

}  // namespace arcsim::setup
