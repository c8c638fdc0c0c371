#include "core/types/merge_list.h"

#include <fmt/format.h>

#include "core/kube/go_text.h"

namespace arcsim::types {

Result<Json> Identity(const Json& item, std::string_view merge_key) {
  if (merge_key.empty()) return item;
  if (!item.is_object()) {
    return Status::Error(fmt::format("expected a map[string]interface {{}}, but received a {}",
                                     kube::GoTypeName(item)));
  }
  if (!item.contains(merge_key)) {
    return Status::Error(fmt::format("map: {} does not contain declared merge key: {}",
                                     kube::GoText(item), merge_key));
  }
  return At(item, merge_key);
}

Result<Json::array_t> Identities(const Json::array_t& items, std::string_view merge_key) {
  Json::array_t identities;
  for (const Json& item : items) {
    ARCSIM_ASSIGN(identities.emplace_back(), Identity(item, merge_key));
  }
  return identities;
}

Ranking::Ranking(const Json::array_t& identities) {
  for (std::size_t i = 0; i < identities.size(); ++i) ranks_.emplace(identities[i], i);
}

std::optional<std::size_t> Ranking::Find(const Json& identity) const {
  const auto found = ranks_.find(identity);
  return found == ranks_.end() ? std::nullopt : std::optional(found->second);
}

Status Reorder(Json::array_t& items, std::string_view merge_key, const Ranking& wanted,
               const Ranking& previous) {
  struct Placed {
    std::optional<std::size_t> previous_rank;
    Json item;
  };
  std::multimap<std::size_t, Placed> ranked;
  std::multimap<std::size_t, Placed> others;
  for (Json& item : items) {
    ARCSIM_ASSIGN(const Json identity, Identity(item, merge_key));
    const auto previous_rank = previous.Find(identity);
    const auto rank = wanted.Find(identity);
    (rank ? ranked : others)
        .emplace(rank.value_or(previous_rank.value_or(items.size())),
                 Placed{previous_rank, std::move(item)});
  }
  items.clear();
  auto other = others.begin();
  for (auto& [rank, placed] : ranked) {
    for (; other != others.end() && other->second.previous_rank &&
           other->second.previous_rank < placed.previous_rank;
         ++other) {
      items.push_back(std::move(other->second.item));
    }
    items.push_back(std::move(placed.item));
  }
  for (; other != others.end(); ++other) items.push_back(std::move(other->second.item));
  return {};
}

}  // namespace arcsim::types
