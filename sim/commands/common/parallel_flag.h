#pragma once

#include <algorithm>
#include <thread>

#include "core/base/input_error.h"

namespace arcsim::cli {

// The default of --parallel, for the commands that play one scenario many times.
inline int CoreCount() {
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

// Throws InputError.
inline void CheckParallelFlag(int parallel) {
  if (parallel < 1) throw InputError("--parallel must be 1 or more");
}

}  // namespace arcsim::cli
