#include "sim/findings/explanation.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {

Explanation Explanation::Behind(std::string effect) const {
  Explanation longer = *this;
  longer.causes.insert(longer.causes.begin(), std::move(effect));
  return longer;
}

std::string Explanation::ToString() const {
  Strings trimmed;
  for (const std::string& cause : causes) trimmed.emplace_back(Trim(cause, ".: \n"));
  return fmt::format("{}. Remedy: {}.", Join(trimmed, ", because "), remedy);
}

Explanation FromReport(std::string report) {
  std::string remedy(RemedyFor(report));
  return {{std::move(report)}, std::move(remedy)};
}

Explanation FromError(const std::string& who, const Trouble& error) {
  std::string failure = fmt::format("{} fails with: {}", who, error.message);
  if (!error.beneath.empty()) return FromReport(error.beneath).Behind(std::move(failure));
  return {{std::move(failure)}, std::string(RemedyFor(error.message))};
}

std::string Mention(const kube::Object& object) {
  return object.kind() + " " + object.key().ToString();
}

std::string Roughly(Duration duration) {
  return FormatDuration(std::chrono::floor<std::chrono::seconds>(duration));
}

}  // namespace arcsim::sim
