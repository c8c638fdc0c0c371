#include "controller/releases/release.h"

#include <algorithm>

#include "core/base/check.h"

namespace arcsim::releases {
namespace {

Strings::const_iterator PlaceOf(std::string_view version) {
  const auto place = std::ranges::find(Versions(), version);
  ARCSIM_CHECK(place != Versions().end());
  return place;
}

}  // namespace

const Strings& Versions() {
  static const Strings versions = {"0.9.0",  "0.9.1",  "0.9.2",  "0.9.3",  "0.10.0", "0.10.1",
                                   "0.11.0", "0.12.0", "0.12.1", "0.13.0", "0.13.1", "0.14.0",
                                   "0.14.1", "0.14.2", "0.15.0", "0.15.1"};
  return versions;
}

bool IsKnownVersion(std::string_view version) {
  return std::ranges::find(Versions(), version) != Versions().end();
}

bool WasComparedWithBinaries(std::string_view version) {
  return Before("0.15.0").Includes(version);
}

bool Span::Includes(std::string_view version) const {
  // Legacy charts have versions of their own, and none of these traits.
  if (none || !IsKnownVersion(version)) return false;
  return (first.version.empty() || PlaceOf(version) >= PlaceOf(first.version)) &&
         (end.version.empty() || PlaceOf(version) < PlaceOf(end.version));
}

bool TraitInfo::HeldBy(const Release& release) const {
  const auto overridden = release.overrides.find(name);
  return overridden != release.overrides.end() ? overridden->second
                                               : releases.Includes(release.version);
}

}  // namespace arcsim::releases
