#include "fakes/github/runner_protocol.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

namespace arcsim::github {

std::string JitConfig::Encode() const { return EncodeBase64(origin + " " + key); }

std::optional<JitConfig> JitConfig::Decode(std::string_view encoded) {
  Strings parts = Split(DecodeBase64(encoded).value_or(""), ' ');
  if (parts.size() != 2) return std::nullopt;
  return JitConfig{std::move(parts[0]), std::move(parts[1])};
}

std::optional<RunnerVersion> ParseRunnerVersion(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  const Strings parts = Split(text.substr(0, text.find_first_of("-_+")), '.');
  RunnerVersion version{};
  if (parts.size() != version.size()) return std::nullopt;
  for (std::size_t i = 0; i < version.size(); ++i) {
    const std::optional<std::int64_t> number = ParseInt(parts[i]);
    if (!number) return std::nullopt;
    version[i] = *number;
  }
  return version;
}

}  // namespace arcsim::github
