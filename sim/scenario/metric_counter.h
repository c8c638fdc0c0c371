#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/metrics/registry.h"
#include "fakes/cluster/cluster.h"
#include "sim/match/pattern.h"

namespace arcsim::sim {

// Counts the samples that a check on metrics selects, as a scrape would find them. It reads the
// registries of the modelled programs directly, and only the series that have changed.
class MetricCounter {
 public:
  struct Counts {
    std::int64_t selected = 0;
    // Those of them that do not match `all`.
    std::int64_t failing = 0;
  };
  // It is shown the samples of each series that is new or has changed, and none for a new port.
  using Observer = std::function<void(const std::vector<Json>&)>;

  // The references outlive it.
  MetricCounter(const cluster::Cluster& cluster, const Pattern& pattern, const Pattern& all,
                const Saved& saved, Observer observer);

  // Nothing if some pod runs a real binary, which has to be scraped.
  std::optional<Counts> Count();

 private:
  struct Source {
    std::string pod;
    const metrics::Registry* registry = nullptr;
    std::uint64_t version = 0;
    // By the number of the series, and then of them all.
    std::vector<Counts> series;
    Counts total;
  };

  void FindSources();
  void Update(Source& source);

  const cluster::Cluster& cluster_;
  const Pattern& pattern_;
  const Pattern& all_;
  const Saved& saved_;
  Observer observer_;
  const bool uses_saved_;
  // What the counts were made with, if the patterns use it.
  Saved last_saved_;
  std::optional<std::uint64_t> endpoint_changes_;
  bool needs_scrape_ = false;
  // By PodEndpoint::opened.
  std::map<std::uint64_t, Source> sources_;
};

}  // namespace arcsim::sim
