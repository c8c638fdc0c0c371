#include "sim/findings/checker.h"

#include "core/base/text.h"

namespace arcsim::sim {

void FindingList::Add(std::string id, std::string object, const std::string& summary,
                      const Explanation& why, const std::string& name, std::int64_t count) {
  const std::string cause = why.ToString();
  const std::string likeness = id + ReplaceAll(object + cause, name, "");
  const auto [place, is_new] = places_.try_emplace(likeness, findings_.size());
  if (is_new) {
    findings_.push_back({std::move(id), std::move(object), summary + ": " + cause, count});
  } else {
    findings_[place->second].count += count;
  }
}

std::string Roughly(Duration duration) {
  return FormatDuration(std::chrono::floor<std::chrono::seconds>(duration));
}

}  // namespace arcsim::sim
