#include "sim/commands/diff/comparison.h"

#include <set>
#include <span>

#include <fmt/format.h>

#include "reports/escape.h"
#include "sim/history/redact.h"

namespace arcsim::diff {
namespace {

constexpr std::size_t kLongestValue = 100;

// Lines that each say what the two sides have of something.
struct Differences {
  void Add(std::string_view what, const auto& left, const auto& right) {
    lines.push_back(fmt::format("{}: {} {}, {} {}", what, names.left, left, names.right, right));
  }

  const SideNames& names;
  Strings lines;
};

template <class Map>
std::set<std::string> KeysOfEither(const Map& a, const Map& b) {
  std::set<std::string> keys;
  for (const Map* map : {&a, &b}) {
    for (const auto& [key, value] : *map) keys.insert(key);
  }
  return keys;
}

template <class Value>
Value ValueOrEmpty(const std::map<std::string, Value>& map, const std::string& key) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : Value();
}

std::string VerdictOf(const reports::ScenarioResult& result) {
  std::string verdict(Name(result.verdict));
  if (result.failures.empty()) return verdict;
  return fmt::format("{} at line {}", verdict, result.failures.front().location.line);
}

std::string ShowValue(const Json& value, bool secret) {
  if (value.is_null()) return "absent";
  if (secret) return std::string(sim::kRedacted);
  const std::string text = sim::RedactText(Dump(sim::Redact(value)));
  return text.size() > kLongestValue ? text.substr(0, kLongestValue) + "..." : text;
}

void CompareValues(const std::string& path, const Json& left, const Json& right, Differences& out) {
  if (left == right) return;
  if (left.is_object() && right.is_object()) {
    for (const std::string& key : KeysOfEither(AsEntries(left), AsEntries(right))) {
      CompareValues(fmt::format("{}.{}", path, key), At(left, key), At(right, key), out);
    }
  } else if (left.is_array() && right.is_array()) {
    const auto item = [](const Json& list, std::size_t i) {
      return i < list.size() ? list[i] : Json();
    };
    for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
      CompareValues(fmt::format("{}[{}]", path, i), item(left, i), item(right, i), out);
    }
  } else {
    const bool secret = path.starts_with("Secret ") && path.find(" .data") != std::string::npos;
    out.Add(path, ShowValue(left, secret), ShowValue(right, secret));
  }
}

// Objects that share a name are paired with their equals, and the rest in order.
void CompareObjectsNamed(const std::string& name, std::vector<Json> left, std::vector<Json> right,
                         Differences& out) {
  if (left.size() != right.size()) out.Add(name, left.size(), right.size());
  std::erase_if(left, [&](const Json& object) {
    const auto equal = std::find(right.begin(), right.end(), object);
    if (equal == right.end()) return false;
    right.erase(equal);
    return true;
  });
  std::sort(left.begin(), left.end());
  std::sort(right.begin(), right.end());
  for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
    CompareValues(name + " ", left[i], right[i], out);
  }
}

Strings CompareCounts(const Counts& left, const Counts& right, const SideNames& names) {
  Differences kinds{names};
  Differences counts{names};
  for (const std::string& kind : KeysOfEither(left, right)) {
    const std::int64_t ours = ValueOrEmpty(left, kind);
    const std::int64_t theirs = ValueOrEmpty(right, kind);
    if (ours != theirs) (ours == 0 || theirs == 0 ? kinds : counts).Add(kind, ours, theirs);
  }
  std::ranges::move(counts.lines, std::back_inserter(kinds.lines));
  return kinds.lines;
}

std::string Section(std::string_view heading, const Strings& lines, std::size_t limit) {
  if (lines.empty()) return "";
  std::string text = fmt::format("  {}\n", heading);
  for (const std::string& line : std::span(lines).first(std::min(limit, lines.size()))) {
    text += fmt::format("    {}\n", reports::Printable(line));
  }
  if (lines.size() > limit) text += fmt::format("    and {} more\n", lines.size() - limit);
  return text;
}

}  // namespace

Comparison Comparison::Of(const RunSummary& left, const RunSummary& right, const SideNames& names) {
  Differences verdict{names};
  if (VerdictOf(left.result) != VerdictOf(right.result)) {
    verdict.Add("the scenario", VerdictOf(left.result), VerdictOf(right.result));
  }
  Differences objects{names};
  for (const std::string& name : KeysOfEither(left.objects, right.objects)) {
    if (left.restless.contains(name) && right.restless.contains(name)) continue;
    CompareObjectsNamed(name, ValueOrEmpty(left.objects, name), ValueOrEmpty(right.objects, name),
                        objects);
  }
  Comparison comparison{.verdict = verdict.lines,
                        .objects = objects.lines,
                        .writes = CompareCounts(left.writes, right.writes, names),
                        .calls = CompareCounts(left.calls, right.calls, names)};
  std::ranges::set_intersection(left.restless, right.restless,
                                std::back_inserter(comparison.restless));
  // Objects with the same normalized name often have the same difference, which is shown once.
  std::set<std::string> seen;
  std::erase_if(comparison.objects,
                [&](const std::string& line) { return !seen.insert(line).second; });
  return comparison;
}

std::string Comparison::Show(std::size_t limit) const {
  return Section("verdict", verdict, limit) + Section("final objects", objects, limit) +
         Section("never at rest on either side, so not compared", restless, limit) +
         Section("API writes", writes, limit) + Section("GitHub calls", calls, limit);
}

}  // namespace arcsim::diff
