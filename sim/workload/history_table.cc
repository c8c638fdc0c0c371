#include "sim/workload/history_table.h"

#include <algorithm>
#include <cctype>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// The likelier names of a column come first.
constexpr auto kColumnNames = std::to_array<std::pair<std::string_view, Column>>({
    {"queuedat", Column::kQueued},
    {"createdat", Column::kQueued},
    {"queued", Column::kQueued},
    {"created", Column::kQueued},
    {"arrival", Column::kQueued},
    {"offset", Column::kQueued},
    {"timestamp", Column::kQueued},
    {"time", Column::kQueued},
    {"at", Column::kQueued},
    {"startedat", Column::kStarted},
    {"started", Column::kStarted},
    {"completedat", Column::kCompleted},
    {"completed", Column::kCompleted},
    {"finishedat", Column::kCompleted},
    {"finished", Column::kCompleted},
    {"duration", Column::kDuration},
    {"runtime", Column::kDuration},
    {"date", Column::kDay},
    {"labels", Column::kLabels},
    {"runson", Column::kLabels},
    {"label", Column::kLabels},
    {"runnerlabels", Column::kLabels},
    {"conclusion", Column::kResult},
    {"result", Column::kResult},
    {"runnername", Column::kRunner},
    {"runnerid", Column::kRunnerId},
    {"jobid", Column::kId},
    {"id", Column::kId},
});

constexpr auto kHeadingUnits = std::to_array<std::pair<std::string_view, Duration>>({
    {"ms", 1ms},
    {"milliseconds", 1ms},
    {"s", 1s},
    {"sec", 1s},
    {"secs", 1s},
    {"seconds", 1s},
    {"m", 1min},
    {"min", 1min},
    {"mins", 1min},
    {"minutes", 1min},
    {"h", 1h},
    {"hours", 1h},
    {"days", 24h},
});

}  // namespace

std::optional<Heading> ReadHeading(std::string_view text) {
  std::string plain = Lower(text);
  std::erase_if(plain, [](unsigned char c) { return std::isalnum(c) == 0; });
  for (std::size_t rank = 0; rank < kColumnNames.size(); ++rank) {
    const auto& [name, column] = kColumnNames.at(rank);
    if (!plain.starts_with(name)) continue;
    Heading heading{.column = column, .text = std::string(Trim(text)), .rank = rank};
    const std::string_view rest = std::string_view(plain).substr(name.size());
    if (rest.empty() || rest == "utc") return heading;
    for (const auto& [unit, length] : kHeadingUnits) {
      if (rest == unit || (rest.starts_with("in") && rest.substr(2) == unit)) heading.unit = length;
    }
    if (heading.unit && column <= Column::kDuration) return heading;
  }
  return std::nullopt;
}

void HistoryTable::AddHeading(const Heading& heading) {
  std::optional<Heading>& held = headings[heading.column];
  if (!held || heading.rank < held->rank) held = heading;
}

}  // namespace arcsim::sim
