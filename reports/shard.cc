#include "reports/shard.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::reports {

Shard Shard::Parse(const std::string& text) {
  constexpr std::int64_t kMostShards = 10'000;
  const Strings parts = Split(text, '/');
  const auto index = parts.size() == 2 ? ParseInt(parts[0]) : std::nullopt;
  const auto count = parts.size() == 2 ? ParseInt(parts[1]) : std::nullopt;
  if (!index || !count || *index < 1 || *index > *count || *count > kMostShards) {
    throw InputError(
        fmt::format("--shard takes K/N, where K is from 1 to N and N is at most {}, not {}",
                    kMostShards, Quote(text)));
  }
  return {.index = static_cast<std::size_t>(*index), .count = static_cast<std::size_t>(*count)};
}

Shard Shard::FromJson(const Json& json) {
  constexpr std::int64_t kMostItems = 10'000'000;
  Shard shard = Parse(fmt::format("{}/{}", Int(json, "index"), Int(json, "count")));
  shard.command = Text(json, "command");
  shard.total = std::clamp<std::int64_t>(Int(json, "total"), 0, kMostItems);
  shard.work = Text(json, "work");
  return shard;
}

// Items are dealt in turn, and each round starts one shard further on. Lists often repeat in cost,
// as a sweep's values do, and plain dealing could give one shard all the slow ones.
bool Shard::Has(std::size_t position) const {
  return (position + position / count) % count == index - 1;
}

std::vector<std::size_t> Shard::PositionsIn(std::size_t size) const {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < size; ++position) {
    if (Has(position)) positions.push_back(position);
  }
  return positions;
}

std::string Shard::ToString() const { return fmt::format("{}/{}", index, count); }

Json Shard::ToJson() const {
  Json json = {{"index", index}, {"count", count}, {"command", command}, {"work", work}};
  if (total > 0) json["total"] = total;
  return json;
}

}  // namespace arcsim::reports
