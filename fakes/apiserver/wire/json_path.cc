#include "fakes/apiserver/wire/json_path.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

const Json& NoValue() {
  static const Json kNull;
  return kNull;
}

bool PassesFilter(const Json& item, std::string_view filter) {
  const std::size_t equal = filter.find("==");
  const std::size_t comparison = std::min(equal, filter.find("!="));
  const Json& found = FirstAtPath(item, Trim(filter.substr(0, comparison), " @"));
  if (found.is_null() || comparison == std::string_view::npos) return !found.is_null();
  const std::string text = found.is_string() ? AsText(found) : Dump(found);
  return (text == Trim(filter.substr(comparison + 2), " \"'")) == (comparison == equal);
}

const Json& FirstInBrackets(const Json& value, std::string_view inside, std::string_view rest) {
  if (inside.starts_with('\'')) return FirstAtPath(Member(value, Trim(inside, "'")), rest);
  const Json::array_t& items = AsItems(value);
  if (const std::optional<std::int64_t> index = ParseInt(inside)) {
    const std::int64_t at = *index < 0 ? *index + std::ssize(items) : *index;
    return at >= 0 && at < std::ssize(items) ? FirstAtPath(items[at], rest) : NoValue();
  }
  for (const Json& item : items) {
    if (inside.starts_with('?') && !PassesFilter(item, Trim(inside, "?()"))) continue;
    if (const Json& found = FirstAtPath(item, rest); !found.is_null()) return found;
  }
  return NoValue();
}

}  // namespace

const Json& FirstAtPath(const Json& value, std::string_view path) {
  path.remove_prefix(std::min(path.find_first_not_of('.'), path.size()));
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): like At, it gives a part of `value`.
  if (path.empty() || value.is_null()) return value;
  if (path.starts_with('[')) {
    const std::size_t close = path.find(']');
    if (close == std::string_view::npos) return NoValue();
    return FirstInBrackets(value, path.substr(1, close - 1), path.substr(close + 1));
  }
  std::string name;
  std::size_t at = 0;
  for (; at < path.size() && path[at] != '.' && path[at] != '['; ++at) {
    if (path[at] == '\\' && at + 1 < path.size()) ++at;
    name += path[at];
  }
  return FirstAtPath(Member(value, name), path.substr(at));
}

}  // namespace arcsim::apiserver
