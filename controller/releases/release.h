#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::releases {

inline constexpr std::string_view kDefaultVersion = "0.14.2";

// The ARC releases that arcsim models, oldest first.
const Strings& Versions();
bool IsKnownVersion(std::string_view version);
// Whether its model was compared with its binaries. The others were modelled from source alone.
bool WasComparedWithBinaries(std::string_view version);

// Trait names, and the values that a scenario gives them in place of the release's own.
using Overrides = std::map<std::string, bool, std::less<>>;

// One of Versions(), perhaps with some of its behaviour changed.
struct Release {
  std::string version{kDefaultVersion};
  Overrides overrides;
};

// A release, and the number of the pull request in ARC's repository that changed it.
struct Change {
  std::string_view version;
  int pull_request = 0;
};

// The releases from `first` up to, but not including, `end`. Either may be empty for no bound.
struct Span {
  Change first;
  Change end;
  bool none = false;

  bool Includes(std::string_view version) const;
};

constexpr Span Since(std::string_view first, int pull_request = 0) {
  return {.first = {first, pull_request}};
}
constexpr Span Before(std::string_view end, int pull_request = 0) {
  return {.end = {end, pull_request}};
}
constexpr Span Between(Change first, Change end) { return {first, end}; }
// For a fix that no release has yet.
constexpr Span Unreleased() { return {.none = true}; }

// One way in which releases differ. Its name is what scenarios write under `traits`.
struct TraitInfo {
  std::string_view name;
  Span releases;
  std::string_view summary;

  bool HeldBy(const Release& release) const;
};

// A row of a component's table: the trait, and the field of its struct that code reads.
template <class Traits>
struct Trait {
  bool Traits::* field;
  TraitInfo info;
};

template <class Traits>
Traits Resolve(std::span<const Trait<Traits>> table, const Release& release) {
  Traits traits;
  for (const Trait<Traits>& trait : table) traits.*trait.field = trait.info.HeldBy(release);
  return traits;
}

}  // namespace arcsim::releases
