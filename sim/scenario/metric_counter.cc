#include "sim/scenario/metric_counter.h"

#include <cmath>
#include <utility>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// The records that ScrapeMetrics would give for one series.
std::vector<Json> RecordsOfSeries(const metrics::SeriesReading& series, const std::string& pod) {
  Json common = {{"labels", Json::object()}, {"pod", pod}};
  for (std::size_t i = 0; i < series.label_names.size(); ++i) {
    common["labels"][series.label_names[i]] = series.label_values[i];
  }
  std::vector<Json> records;
  records.reserve(series.samples.size());
  std::optional<std::string_view> suffix;
  for (const metrics::Sample& sample : series.samples) {
    if (std::exchange(suffix, sample.suffix) != sample.suffix) {
      common["name"] = Concatenate({series.name, sample.suffix});
      common.Seal();
    }
    Json& record = records.emplace_back(common);
    if (!sample.bound.empty()) record["labels"]["le"] = sample.bound;
    if (std::isfinite(sample.value)) record["value"] = sample.value;
  }
  return records;
}

}  // namespace

MetricCounter::MetricCounter(const cluster::Cluster& cluster, const Pattern& pattern,
                             const Pattern& all, const Saved& saved, Observer observer)
    : cluster_(cluster),
      pattern_(pattern),
      all_(all),
      saved_(saved),
      observer_(std::move(observer)),
      uses_saved_(pattern.UsesSaved() || all.UsesSaved()) {}

std::optional<MetricCounter::Counts> MetricCounter::Count() {
  if (uses_saved_ && last_saved_ != saved_) {
    last_saved_ = saved_;
    sources_.clear();
    endpoint_changes_.reset();
  }
  if (endpoint_changes_ != cluster_.EndpointChanges()) FindSources();
  if (needs_scrape_) return std::nullopt;
  Counts total;
  for (auto& [opened, source] : sources_) {
    if (source.version != source.registry->version()) Update(source);
    total.selected += source.total.selected;
    total.failing += source.total.failing;
  }
  return total;
}

void MetricCounter::FindSources() {
  endpoint_changes_ = cluster_.EndpointChanges();
  needs_scrape_ = false;
  std::map<std::uint64_t, Source> known = std::exchange(sources_, {});
  for (const cluster::PodEndpoint& open : cluster_.Endpoints()) {
    if (open.endpoint.metrics_path.empty()) continue;
    const auto* registry = dynamic_cast<const metrics::Registry*>(open.endpoint.handler);
    if (registry == nullptr || registry->path() != open.endpoint.metrics_path) {
      needs_scrape_ = true;
    } else if (auto source = known.extract(open.opened)) {
      sources_.insert(std::move(source));
    } else {
      sources_[open.opened] = {open.pod.name, registry};
      observer_({});
    }
  }
}

void MetricCounter::Update(Source& source) {
  for (const metrics::SeriesReading& series : source.registry->ChangedSince(source.version)) {
    const std::vector<Json> records = RecordsOfSeries(series, source.pod);
    observer_(records);
    Counts counts;
    for (const Json& record : records) {
      if (!pattern_.Matches(record, saved_)) continue;
      ++counts.selected;
      if (!all_.Matches(record, saved_)) ++counts.failing;
    }
    if (series.number >= source.series.size()) source.series.resize(series.number + 1);
    const Counts before = std::exchange(source.series[series.number], counts);
    source.total.selected += counts.selected - before.selected;
    source.total.failing += counts.failing - before.failing;
  }
  source.version = source.registry->version();
}

}  // namespace arcsim::sim
