#include "sim/findings/checker.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {

void FindingList::Add(Draft draft) {
  std::string cause = draft.why.ToString();
  const auto [place, is_new] = places_.try_emplace(
      draft.id + draft.likeness + ReplaceAll(cause, draft.name, ""), drafts_.size());
  if (is_new) {
    drafts_.emplace_back(std::move(draft), std::move(cause));
  } else {
    drafts_[place->second].first.count += draft.count;
  }
}

std::vector<reports::Finding> FindingList::At(Time now) const {
  std::vector<reports::Finding> findings;
  for (const auto& [draft, cause] : drafts_) {
    const std::string age = draft.since ? " for " + Roughly(now - *draft.since) : "";
    findings.push_back(
        {draft.id, draft.object, fmt::format("{}{}: {}", draft.summary, age, cause), draft.count});
  }
  return findings;
}

}  // namespace arcsim::sim
