#include "core/base/json_parse.h"

#include <fmt/format.h>

namespace arcsim {
namespace {

bool NestsTooDeeply(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      if (++depth > kMaxNesting) return true;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return false;
}

}  // namespace

Result<Json> ParseJson(std::string_view text) {
  if (NestsTooDeeply(text)) {
    return Status::Error(fmt::format("JSON is nested more than {} levels deep", kMaxNesting));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // The library starts with its own code for the error, in brackets.
    const std::string_view message = error.what();
    return Status::Error(std::string(message.substr(message.find("] ") + 2)));
  }
}

}  // namespace arcsim
