#include "sim/commands/diff/comparison.h"

#include <set>
#include <span>

#include <fmt/format.h>

#include "reports/escape.h"
#include "sim/history/redact.h"

namespace arcsim::diff {
namespace {

constexpr std::size_t kLongestValue = 100;

std::string Sides(std::string_view what, const auto& simulated, const auto& real) {
  return fmt::format("{}: simulated {}, real {}", what, simulated, real);
}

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

void CompareValues(const std::string& path, const Json& simulated, const Json& real, Strings& out) {
  if (simulated == real) return;
  if (simulated.is_object() && real.is_object()) {
    for (const std::string& key : KeysOfEither(AsEntries(simulated), AsEntries(real))) {
      CompareValues(fmt::format("{}.{}", path, key), At(simulated, key), At(real, key), out);
    }
  } else if (simulated.is_array() && real.is_array()) {
    const auto item = [](const Json& list, std::size_t i) {
      return i < list.size() ? list[i] : Json();
    };
    for (std::size_t i = 0; i < std::max(simulated.size(), real.size()); ++i) {
      CompareValues(fmt::format("{}[{}]", path, i), item(simulated, i), item(real, i), out);
    }
  } else {
    const bool secret = path.starts_with("Secret ") && path.find(" .data") != std::string::npos;
    out.push_back(Sides(path, ShowValue(simulated, secret), ShowValue(real, secret)));
  }
}

// Objects that share a name are paired with their equals, and the rest in order.
void CompareNamesakes(const std::string& name, std::vector<Json> simulated, std::vector<Json> real,
                      Strings& out) {
  if (simulated.size() != real.size()) out.push_back(Sides(name, simulated.size(), real.size()));
  std::erase_if(simulated, [&](const Json& object) {
    const auto equal = std::find(real.begin(), real.end(), object);
    if (equal == real.end()) return false;
    real.erase(equal);
    return true;
  });
  std::sort(simulated.begin(), simulated.end());
  std::sort(real.begin(), real.end());
  for (std::size_t i = 0; i < std::min(simulated.size(), real.size()); ++i) {
    CompareValues(name + " ", simulated[i], real[i], out);
  }
}

Strings CompareCounts(const Counts& simulated, const Counts& real) {
  Strings kinds;
  Strings counts;
  for (const std::string& kind : KeysOfEither(simulated, real)) {
    const std::int64_t ours = ValueOrEmpty(simulated, kind);
    const std::int64_t theirs = ValueOrEmpty(real, kind);
    if (ours == theirs) continue;
    (ours == 0 || theirs == 0 ? kinds : counts).push_back(Sides(kind, ours, theirs));
  }
  kinds.insert(kinds.end(), counts.begin(), counts.end());
  return kinds;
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

Comparison Comparison::Of(const Account& simulated, const Account& real) {
  Comparison comparison{.writes = CompareCounts(simulated.writes, real.writes),
                        .calls = CompareCounts(simulated.calls, real.calls)};
  if (VerdictOf(simulated.result) != VerdictOf(real.result)) {
    comparison.verdict = {
        Sides("the scenario", VerdictOf(simulated.result), VerdictOf(real.result))};
  }
  for (const std::string& name : KeysOfEither(simulated.objects, real.objects)) {
    if (simulated.restless.contains(name) && real.restless.contains(name)) continue;
    CompareNamesakes(name, ValueOrEmpty(simulated.objects, name), ValueOrEmpty(real.objects, name),
                     comparison.objects);
  }
  std::ranges::set_intersection(simulated.restless, real.restless,
                                std::back_inserter(comparison.restless));
  // Namesakes tend to differ alike.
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
