#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

// What making and applying strategic merge patches share about lists that merge.
namespace arcsim::types {

// What tells an item from the others: its merge key's value, or itself if the list has no merge
// key.
Result<Json> Identity(const Json& item, std::string_view merge_key);
Result<Json::array_t> Identities(const Json::array_t& items, std::string_view merge_key);

// Where each identity first comes in a list.
class Ranking {
 public:
  explicit Ranking(const Json::array_t& identities);
  std::optional<std::size_t> Find(const Json& identity) const;

 private:
  std::map<Json, std::size_t> ranks_;
};

// Puts the items that `wanted` ranks in that order. Each other item comes before the first of those
// that it preceded in `previous`, but after any that is new.
Status Reorder(Json::array_t& items, std::string_view merge_key, const Ranking& wanted,
               const Ranking& previous);

}  // namespace arcsim::types
