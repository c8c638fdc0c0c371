#pragma once

#include "sim/setup/reading.h"

namespace arcsim::setup {

bool IsTerraformFile(const Path& path);

// Adds each `helm_release` of ARC whose values are in files. One that has values in HCL is recorded
// as an error, since only Terraform can evaluate those. Returns whether it found any.
bool ReadTerraform(Reading& reading, const SourceFile& file, const Origin& origin);

}  // namespace arcsim::setup
