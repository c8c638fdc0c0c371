#include "sim/commands/releases/command.h"

#include <fmt/format.h>

#include "controller/releases/all_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "reports/bisection.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {
namespace {

std::string ShowSpan(const releases::Span& span) {
  Strings holders;
  for (const std::string& version : releases::Versions()) {
    if (span.Includes(version)) holders.push_back(version);
  }
  if (holders.empty()) return "only on request";
  if (span.end.version.empty()) return "from " + holders.front();
  if (holders.size() == 1) return "only " + holders.front();
  return span.first.version.empty() ? "up to " + holders.back()
                                    : holders.front() + " to " + holders.back();
}

std::string ShowPullRequests(const releases::Span& span) {
  Strings parts;
  if (span.first.pull_request != 0)
    parts.push_back(fmt::format("added by #{}", span.first.pull_request));
  if (span.end.pull_request != 0)
    parts.push_back(fmt::format("ended by #{}", span.end.pull_request));
  return parts.empty() ? "" : fmt::format(" ({})", Join(parts, ", "));
}

int ListReleases() {
  Print("Releases: {} (default {})\n", Join(releases::Versions(), ", "), releases::kDefaultVersion);
  Print("`{}` is {}.\n", releases::kLatest, releases::ResolveLatest(releases::kLatest));
  Strings from_source = releases::Versions();
  std::erase_if(from_source, releases::WasComparedWithBinaries);
  if (!from_source.empty()) {
    Print("Modelled from source, and not compared with binaries: {}.\n", Join(from_source, ", "));
  }
  Print("#N is the pull request {}N\n", reports::kPullRequestUrl);
  std::size_t width = 0;
  for (const std::string& name : releases::TraitNames()) width = std::max(width, name.size());
  std::string_view component;
  for (const releases::ListedTrait& trait : releases::AllTraits()) {
    if (std::exchange(component, trait.component) != trait.component) {
      Print("\nTraits of the {}:\n", component);
    }
    Print("  {:<{}}  {:<16}  {}{}\n", trait.info.name, width, ShowSpan(trait.info.releases),
          trait.info.summary, ShowPullRequests(trait.info.releases));
  }
  return kExitPassed;
}

}  // namespace

Command ReleasesCommand() {
  return {.name = "releases",
          .summary = "List the ARC releases, and the traits in which they differ",
          .example = "arcsim releases",
          .run = ListReleases};
}

}  // namespace arcsim::cli
