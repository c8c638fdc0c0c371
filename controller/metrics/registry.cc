#include "controller/metrics/registry.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::metrics {
namespace {

std::string_view TypeName(Type type) {
  if (type == Type::kGauge) return "gauge";
  return type == Type::kCounter ? "counter" : "histogram";
}

std::string EscapeLabelValue(std::string_view value) {
  return ReplaceAll(ReplaceAll(ReplaceAll(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
}

void WriteSample(std::string_view name, std::string_view labels, double value, std::string& text) {
  text += labels.empty() ? fmt::format("{} {}\n", name, value)
                         : fmt::format("{}{{{}}} {}\n", name, labels, value);
}

}  // namespace

Family::Family(Type type, std::string help, Strings label_names, std::vector<double> buckets)
    : type_(type),
      help_(std::move(help)),
      label_names_(std::move(label_names)),
      buckets_(std::move(buckets)) {
  std::ranges::sort(label_names_);
  if (type_ != Type::kHistogram) return;
  for (const double bound : buckets_) bounds_.push_back(fmt::format("{}", bound));
  bounds_.emplace_back("+Inf");
}

void Family::Set(const Labels& labels, double value) {
  Entry& series = SeriesOf(labels);
  if (std::exchange(series.second.value, value) != value || series.second.version == 0)
    NoteChange(series);
}

void Family::Add(const Labels& labels, double amount) {
  Entry& series = SeriesOf(labels);
  series.second.value += amount;
  NoteChange(series);
}

void Family::Observe(const Labels& labels, double value) {
  ARCSIM_CHECK(type_ == Type::kHistogram);
  Entry& entry = SeriesOf(labels);
  Series& series = entry.second;
  series.value += value;
  series.counts.resize(buckets_.size() + 1);
  ++series.counts[std::ranges::lower_bound(buckets_, value) - buckets_.begin()];
  NoteChange(entry);
}

void Family::NoteChange(Entry& series) {
  if (registry_ == nullptr) return;
  auto& by_version = registry_->by_version_;
  if (by_version.erase(series.second.version) == 0) series.second.number = by_version.size();
  series.second.version = ++registry_->version_;
  by_version.try_emplace(by_version.end(), series.second.version, this, &series);
}

Family::Entry& Family::SeriesOf(const Labels& labels) {
  Strings values;
  values.reserve(label_names_.size());
  for (const std::string& name : label_names_) values.push_back(Lookup(labels, name));
  return *series_.try_emplace(std::move(values)).first;
}

void Family::Write(const std::string& name, std::string& text) const {
  if (series_.empty()) return;
  text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help_, TypeName(type_));
  for (const auto& [values, series] : series_) {
    Strings pairs;
    for (std::size_t i = 0; i < values.size(); ++i) {
      pairs.push_back(fmt::format("{}=\"{}\"", label_names_[i], EscapeLabelValue(values[i])));
    }
    const std::string labels = Join(pairs, ",");
    for (const Sample& sample : SamplesOf(series)) {
      WriteSample(name + std::string(sample.suffix),
                  sample.bound.empty() ? labels
                                       : fmt::format("{}{}le=\"{}\"", labels,
                                                     labels.empty() ? "" : ",", sample.bound),
                  sample.value, text);
    }
  }
}

std::vector<Sample> Family::SamplesOf(const Series& series) const {
  if (type_ != Type::kHistogram) return {{.value = series.value}};
  std::vector<Sample> samples;
  samples.reserve(series.counts.size() + 2);
  double count = 0;
  for (std::size_t i = 0; i < series.counts.size(); ++i) {
    count += static_cast<double>(series.counts[i]);
    samples.push_back({"_bucket", bounds_[i], count});
  }
  samples.push_back({"_sum", "", series.value});
  samples.push_back({"_count", "", count});
  return samples;
}

Family& Registry::Gauge(std::string name, std::string help, Strings label_names) {
  return Declare(std::move(name), {Type::kGauge, std::move(help), std::move(label_names), {}});
}

Family& Registry::Declare(std::string name, Family&& family) {
  auto& [held_name, held] = *families_.try_emplace(std::move(name), std::move(family)).first;
  held.registry_ = this;
  held.name_ = held_name;
  return held;
}

std::vector<SeriesReading> Registry::ChangedSince(std::uint64_t version) const {
  std::vector<SeriesReading> readings;
  for (auto change = by_version_.upper_bound(version); change != by_version_.end(); ++change) {
    const auto& [family, series] = change->second;
    readings.push_back({series->second.number, family->name_, family->label_names_, series->first,
                        family->SamplesOf(series->second)});
  }
  return readings;
}

std::string Registry::Render() const {
  std::string text;
  for (const auto& [name, family] : families_) family.Write(name, text);
  return text;
}

Task<Result<Response>> Registry::Send(Request request) {
  if (request.path != path_) co_return Response{.code = 404, .text = "404 page not found\n"};
  co_return Response{.headers = {{"content-type", "text/plain; version=0.0.4; charset=utf-8"}},
                     .text = Render()};
}

Result<int> ListenPort(std::string_view address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string_view::npos) {
    return Status::Error(fmt::format("listen tcp: address {}: missing port in address", address));
  }
  const std::string_view digits = address.substr(colon + 1);
  const std::optional<std::int64_t> port = ParseInt(digits);
  if (!port || *port < 0 || *port > 65535) {
    return Status::Error(fmt::format("listen tcp: address {}: invalid port", digits));
  }
  return static_cast<int>(*port);
}

}  // namespace arcsim::metrics
