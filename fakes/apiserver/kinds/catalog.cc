#include "fakes/apiserver/kinds/catalog.h"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace arcsim::apiserver {
namespace {

bool TakeNumber(std::string_view& text, unsigned& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  text = {end, text.end()};
  return error == std::errc();
}

// Stability, major and minor number; all zero for a name of another form.
std::tuple<int, unsigned, unsigned> VersionRank(std::string_view version) {
  unsigned major = 0;
  unsigned minor = 0;
  if (!version.starts_with('v')) return {};
  version.remove_prefix(1);
  if (!TakeNumber(version, major)) return {};
  if (version.empty()) return {3, major, 0};
  const bool beta = version.starts_with("beta");
  if (!beta && !version.starts_with("alpha")) return {};
  version.remove_prefix(beta ? 4 : 5);
  if (!TakeNumber(version, minor) || !version.empty()) return {};
  return {beta ? 2 : 1, major, minor};
}

}  // namespace

Catalog::Catalog(Store& store) {
  for (Kind kind : BuiltinKinds()) {
    // A resource that is served twice is stored as it is first listed.
    const auto first = by_plural_.find(kind.resource.plural);
    if (first != by_plural_.end()) kind.stored_as = first->second;
    kind.table = &store.TableOf(kind.storage().resource);
    builtin_.push_back(std::make_shared<const Kind>(std::move(kind)));
    by_plural_.emplace(builtin_.back()->resource.plural, builtin_.back());
  }
}

SharedKind Catalog::Find(std::string_view group, std::string_view version,
                         std::string_view plural) const {
  for (auto [it, end] = by_plural_.equal_range(plural); it != end; ++it) {
    const kube::Resource& resource = it->second->resource;
    if (resource.group == group && resource.version == version) return it->second;
  }
  return nullptr;
}

bool Catalog::IsBuiltinGroup(std::string_view group) const {
  return std::ranges::any_of(builtin_,
                             [&](const SharedKind& kind) { return kind->resource.group == group; });
}

std::vector<SharedKind> Catalog::All() const {
  std::vector<SharedKind> kinds = builtin_;
  for (const auto& [name, versions] : custom_) {
    kinds.insert(kinds.end(), versions.begin(), versions.end());
  }
  return kinds;
}

void Catalog::SetCustom(const std::string& crd_name, std::vector<SharedKind> versions) {
  std::erase_if(by_plural_, [&](const auto& entry) {
    return entry.second->custom && entry.second->name == crd_name;
  });
  std::ranges::sort(versions, [](const SharedKind& a, const SharedKind& b) {
    return IsPreferredVersion(a->resource.version, b->resource.version);
  });
  for (const SharedKind& kind : versions) by_plural_.emplace(kind->resource.plural, kind);
  if (versions.empty()) {
    custom_.erase(crd_name);
  } else {
    custom_[crd_name] = std::move(versions);
  }
}

bool IsPreferredVersion(std::string_view a, std::string_view b) {
  const auto order = VersionRank(a) <=> VersionRank(b);
  return order == 0 ? a < b : order > 0;
}

}  // namespace arcsim::apiserver
