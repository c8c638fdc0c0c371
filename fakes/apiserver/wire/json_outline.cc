#include "fakes/apiserver/wire/json_outline.h"

#include <set>

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

// The index of the quote that closes the string which opens at `start`, or the size of `text`.
std::size_t StringEnd(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

// Each step returns whether all is well so far.
class Outliner {
 public:
  explicit Outliner(std::string_view text) : text_(text) {}

  JsonOutline Run() && {
    if (Value(0) && More()) Fail("after top-level value");
    return std::move(outline_);
  }

 private:
  // Skips white space.
  bool More() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size();
  }

  bool Accept(char wanted) {
    if (!More() || text_[at_] != wanted) return false;
    ++at_;
    return true;
  }

  bool Fail(std::string_view context) {
    if (at_ >= text_.size()) {
      outline_.error = "unexpected end of JSON input";
      return false;
    }
    const std::string quoted = Quote(text_.substr(at_, 1));
    std::string shown = text_[at_] == '"' ? "\"" : quoted.substr(1, quoted.size() - 2);
    if (text_[at_] == '\'') shown = "\\'";
    outline_.error = fmt::format("invalid character '{}' {}", shown, context);
    return false;
  }

  bool Value(int depth) {
    if (!More() || depth > kMaxNesting) return Fail("exceeded max depth");
    if (Accept('{')) return Members(depth);
    if (Accept('[')) return Elements(depth);
    if (text_[at_] == '"') return String();
    for (const std::string_view literal : {"true", "false", "null"}) {
      if (text_[at_] == literal.front()) return Literal(literal);
    }
    if (!Contains("-0123456789", text_.substr(at_, 1)))
      return Fail("looking for beginning of value");
    at_ = std::min(text_.find_first_not_of("-+.eE0123456789", at_), text_.size());
    return true;
  }

  bool String() {
    at_ = StringEnd(text_, at_);
    return Accept('"') || Fail("in string literal");
  }

  bool Literal(std::string_view literal) {
    for (const char letter : literal) {
      if (at_ == text_.size() || text_[at_] != letter) {
        return Fail(fmt::format("in literal {} (expecting '{}')", literal, letter));
      }
      ++at_;
    }
    return true;
  }

  bool Members(int depth) {
    if (Accept('}')) return true;
    const std::size_t parent = path_.size();
    std::set<std::string_view> seen;
    do {
      if (!More() || text_[at_] != '"') return Fail("looking for beginning of object key string");
      const std::size_t start = at_ + 1;
      if (!String()) return false;
      const std::string_view key = text_.substr(start, at_ - 1 - start);
      path_.append(parent == 0 ? "" : ".").append(key);
      Note(!seen.insert(key).second);
      if (!Accept(':')) return Fail("after object key");
      if (!Value(depth + 1)) return false;
      path_.resize(parent);
    } while (Accept(','));
    return Accept('}') || Fail("after object key:value pair");
  }

  bool Elements(int depth) {
    if (Accept(']')) return true;
    const std::size_t parent = path_.size();
    int index = 0;
    do {
      path_ += fmt::format("[{}]", index++);
      if (!Value(depth + 1)) return false;
      path_.resize(parent);
    } while (Accept(','));
    return Accept(']') || Fail("after array element");
  }

  // Paths repeat their parents, so a hostile text could make them add up to far more than itself.
  void Note(bool repeated) {
    constexpr std::size_t kMaxNotedBytes = std::size_t{32} << 20U;
    noted_bytes_ += path_.size();
    if (noted_bytes_ <= kMaxNotedBytes) outline_.keys.push_back({path_, repeated});
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string path_;
  std::size_t noted_bytes_ = 0;
  JsonOutline outline_;
};

std::size_t CountKeys(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t keys = value.is_object() ? value.size() : 0;
  for (const Json& part : value) keys += CountKeys(part);
  return keys;
}

}  // namespace

JsonOutline OutlineJson(std::string_view text) { return Outliner(text).Run(); }

Result<Json> ParseJsonText(std::string_view text) {
  Result<Json> parsed = ParseJson(text);
  if (parsed.ok()) return parsed;
  std::string error = OutlineJson(text).error;
  return error.empty() ? parsed.status() : Status::Error(std::move(error));
}

bool RepeatsKeys(std::string_view text, const Json& value) {
  std::size_t colons = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = StringEnd(text, at);
    } else if (text[at] == ':') {
      ++colons;
    }
  }
  return colons != CountKeys(value);
}

}  // namespace arcsim::apiserver
