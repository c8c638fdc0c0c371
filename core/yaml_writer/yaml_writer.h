#pragma once

#include <string>

#include "core/base/json.h"

namespace YAML {
class Emitter;
}  // namespace YAML

namespace arcsim {

// A YAML document in block style. ParseYaml, kubectl and Helm read it back as `value`, so text such
// as `yes` or `0644` is in quotes. The one loss is that yaml-cpp writes U+FFFD for invalid UTF-8
// and for Unicode's noncharacters, such as U+FFFF.
std::string FormatYaml(const Json& value);

// For a caller that lays out a document itself. Adds `key: value` to the map that is open in `out`,
// with the value on one line. It reads back as FormatYaml's output does.
void WriteYamlEntry(YAML::Emitter& out, const std::string& key, const Json& value);

// One line for a person to read, such as `{name: a, args: ["-v", 2]}`. Quoted text is escaped as in
// JSON, like all quoted text in messages, so rare control characters may not read back.
std::string FormatYamlForMessage(const Json& value);

}  // namespace arcsim
