#include "controller/names/hashes.h"

#include "core/kube/names.h"

namespace arcsim::names {

std::string NameHash(std::string_view text) { return kube::SafeHash(text).substr(0, 8); }

std::string ContentHash(const Json& value) { return kube::SafeHash(Dump(value)); }

}  // namespace arcsim::names
