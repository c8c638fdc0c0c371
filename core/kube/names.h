#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::kube {

// Each check gives what is wrong with the text, in the API server's words: nothing if it is valid.

Strings CheckDnsLabel(std::string_view text);       // RFC 1123: namespaces, containers, volumes.
Strings CheckDns1035Label(std::string_view text);   // Starts with a letter: Services, CRD names.
Strings CheckDnsSubdomain(std::string_view text);   // Most objects' names.
Strings CheckQualifiedName(std::string_view text);  // Label and annotation keys, finalizers.
Strings CheckLabelValue(std::string_view text);
Strings CheckPathSegment(std::string_view text);  // Any object's name, and all that RBAC asks.
Strings CheckPathSegmentPrefix(std::string_view text);  // The same for a generateName.
Strings CheckConfigKey(std::string_view text);          // Keys of ConfigMaps and Secrets.
Strings CheckEnvVarName(std::string_view text);
Strings CheckPortName(std::string_view text);

// A hash for use in a name or a label: FNV-1a in decimal, with each digit swapped for a character
// that spells no word.
std::string SafeHash(std::string_view text);

}  // namespace arcsim::kube
