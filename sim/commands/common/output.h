#pragma once

#include <memory>
#include <string>

#include "core/base/files.h"
#include "core/base/json.h"

// For commands that write reports. An empty path is that of a report that is not wanted.
namespace arcsim::cli {

// Both throw InputError. Among the inputs, "-" is standard input.
void RequireDistinctFiles(const Strings& paths, const Strings& inputs);
std::unique_ptr<OutputFile> OpenIfNamed(const std::string& path);

}  // namespace arcsim::cli
