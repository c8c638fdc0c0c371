#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::apiserver {

// The order and repeats of the keys in JSON text. Parsing loses them, but the messages of strict
// field validation need them.
struct JsonOutline {
  struct Key {
    std::string path;  // "spec.containers[0].name".
    bool repeated = false;
  };

  std::vector<Key> keys;  // In the order written.
  std::string error;      // In the words of Go's parser, if the structure is broken.
};

JsonOutline OutlineJson(std::string_view text);

// As ParseJson, but a failure is in Go's words.
Result<Json> ParseJsonText(std::string_view text);

// Whether `text`, which was parsed into `value`, has some key twice in one object. Far cheaper than
// an outline.
bool RepeatsKeys(std::string_view text, const Json& value);

}  // namespace arcsim::apiserver
