#include "controller/releases/release_name.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/releases/release.h"
#include "core/base/text.h"

namespace arcsim::releases {
namespace {

// Puts versions on a line, on which any step in the minor number is longer than one in the patch.
std::optional<double> PositionOf(std::string_view version) {
  static const RE2 numbers(R"(^v?(\d+)\.(\d+)(?:\.(\d+))?)");
  constexpr double kRadix = 10'000;
  std::string major;
  std::string minor;
  std::string patch;
  if (!RE2::PartialMatch(std::string(version), numbers, &major, &minor, &patch)) return {};
  double position = 0;
  for (const std::string& part : {major, minor, patch}) {
    position = position * kRadix + std::min(ParseDouble(part).value_or(0), kRadix / 4);
  }
  return position;
}

}  // namespace

std::string ResolveLatest(std::string_view name) {
  return name == kLatest ? Versions().back() : std::string(name);
}

std::string WithoutSuffix(std::string_view version) {
  static const RE2 suffixed(fmt::format(R"((\d+\.\d+\.\d+){})", kSuffixPattern));
  std::string number;
  return RE2::FullMatch(std::string(version), suffixed, &number) ? number : std::string(version);
}

bool IsModelled(std::string_view version) { return IsKnownVersion(WithoutSuffix(version)); }

std::string NearestRelease(std::string_view version) {
  const std::optional<double> wanted = PositionOf(version);
  if (!wanted) return "";
  return std::ranges::min(Versions(), {}, [&](const std::string& release) {
    return std::abs(PositionOf(release).value_or(0) - *wanted);
  });
}

std::string AdviceOnUnknownRelease(std::string_view version) {
  const std::string nearest = NearestRelease(version);
  return fmt::format(
      "{}; to run this version's real binaries, give --exec-controller, --exec-listener and "
      "--charts",
      nearest.empty()
          ? fmt::format("the modelled releases are {} to {}", Versions().front(), Versions().back())
          : "the nearest modelled release is " + nearest);
}

UnknownRelease::UnknownRelease(Location location, std::string_view version)
    : InputError(std::move(location), fmt::format("unknown release {}; {}", Quote(version),
                                                  AdviceOnUnknownRelease(version))) {}

}  // namespace arcsim::releases
