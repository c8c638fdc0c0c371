#include "sim/scenario/describe.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/history/redact.h"

namespace arcsim::sim {
namespace {

constexpr std::size_t kMostDifferences = 3;

std::string ShowSeconds(const Json& seconds) {
  return FormatDuration(FromSeconds(seconds.get<double>()));
}

std::string NameRecord(const Filter& filter, const Json& record) {
  if (filter.subject == Subject::kObjects) {
    const Json& metadata = At(record, "metadata");
    return filter.kind + " " +
           kube::Key{Text(metadata, "namespace"), Text(metadata, "name")}.ToString();
  }
  Json shown = Json::object();
  for (const auto& [key, value] : AsEntries(record)) {
    if (value.is_string() && AsText(value).empty()) continue;
    // A finding's message says all that its codes do.
    if (filter.subject == Subject::kFindings && IsOneOf(key, {"causes", "remedy"})) continue;
    shown[key] = key == "time" || key == "wait" ? Json(ShowSeconds(value)) : value;
  }
  return Brief(shown);
}

std::string ShowPath(const Strings& path) {
  std::string text;
  for (const std::string& part : path) {
    text += ParseInt(part) ? "[" + part + "]" : text.empty() ? part : "." + part;
  }
  return text.empty() ? "it" : text;
}

}  // namespace

std::string ShowPattern(const Filter& filter, const Pattern& pattern) {
  // What Redact hides depends on the kind, which the pattern may not name but the filter does.
  Json source = pattern.source();
  const bool had_kind = !source.emplace("kind", filter.kind);
  source = Redact(std::move(source));
  if (!had_kind) source.erase("kind");
  return Brief(source);
}

std::string ShowDifference(const Filter& filter, const Json& record, const Pattern& pattern,
                           const Saved& saved) {
  const Json shown = Redact(record);
  Strings differences;
  for (const Mismatch& mismatch : pattern.Explain(record, saved)) {
    const Json* found = Follow(shown, mismatch.path);
    const Json* real = Follow(record, mismatch.path);
    const bool in_secret_data =
        filter.kind == "Secret" && !mismatch.path.empty() && mismatch.path[0] == "data";
    const bool secret =
        in_secret_data || (real != nullptr && (found == nullptr || *found != *real));
    std::string wanted = Brief(mismatch.wanted);
    if (const auto kept = saved.find(Text(mismatch.wanted, "$saved")); kept != saved.end()) {
      wanted += " = " + Brief(kept->second);
    }
    differences.push_back(fmt::format("{} is {}, not {}", ShowPath(mismatch.path),
                                      found != nullptr ? Brief(*found) : "absent",
                                      secret ? "as expected" : wanted));
    if (differences.size() == kMostDifferences) break;
  }
  const std::string name = NameRecord(filter, shown);
  return differences.empty() ? name : name + ": " + Join(differences, "; ");
}

std::string ShowDurations(const Json& seconds) {
  Strings parts;
  for (const auto& [name, value] : AsEntries(seconds))
    parts.push_back(name + " " + ShowSeconds(value));
  return Join(parts, ", ");
}

}  // namespace arcsim::sim
