#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/json.h"

namespace arcsim {

// The line numbers of a value and of its parts.
struct LineTree {
  std::string key;  // Empty for an item of a list.
  int line = 0;
  std::vector<LineTree> parts;  // In the order written.
};

struct YamlDocument {
  Json value;
  LineTree lines;
};

// Parses a stream of YAML or JSON documents and leaves out the empty ones. Scalars get the types
// that kubectl and Helm give them. Throws InputError, naming `file`.
// A repeated key is an error, unless there is a `repeats` to note it in; then the last value wins.
std::vector<YamlDocument> ParseYaml(std::string_view text, const std::string& file,
                                    std::vector<LineTree>* repeats = nullptr);
std::vector<YamlDocument> ReadYamlFile(const std::filesystem::path& path);

// The value of the only document, or null if there is none. Throws InputError.
Json ParseYamlValue(std::string_view text, const std::string& file = "");

}  // namespace arcsim
