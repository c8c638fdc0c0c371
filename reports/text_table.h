#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// A line for each row, indented, with the columns aligned: the first `label_columns` to the left
// and the others to the right.
Strings AlignColumns(std::vector<Strings> rows, std::size_t label_columns);

}  // namespace arcsim::reports
