#include "sim/scenario/served.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {

void RequireEverServed(const Filter& filter, World& world) {
  const bool by_kind = filter.subject == Subject::kObjects;
  const std::string& wanted = by_kind ? filter.kind : Text(filter.pattern.source(), "resource");
  if (wanted.empty()) return;
  Strings served;
  for (const kube::Resource& resource : world.api_server().Resources()) {
    served.push_back(by_kind ? resource.kind : resource.plural);
  }
  for (const auto& [kind, plural] : world.state().custom_kinds()) {
    served.push_back(by_kind ? kind : plural);
  }
  if (std::ranges::find(served, wanted) != served.end()) return;
  const bool has_subresource = !by_kind && Contains(wanted, "/");
  throw InputError(
      filter.location,
      fmt::format(
          "the cluster has never served the {} {}{}", by_kind ? "kind" : "resource", Quote(wanted),
          has_subresource ? "; `subresource` is a field of its own" : Suggestion(wanted, served)));
}

}  // namespace arcsim::sim
