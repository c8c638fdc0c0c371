#include "controller/metrics/registry.h"

#include <algorithm>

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
}

void Family::Set(const Labels& labels, double value) { SeriesOf(labels).value = value; }

void Family::Add(const Labels& labels, double amount) { SeriesOf(labels).value += amount; }

void Family::Observe(const Labels& labels, double value) {
  ARCSIM_CHECK(type_ == Type::kHistogram);
  Series& series = SeriesOf(labels);
  series.value += value;
  series.counts.resize(buckets_.size() + 1);
  ++series.counts[std::ranges::lower_bound(buckets_, value) - buckets_.begin()];
}

Family::Series& Family::SeriesOf(const Labels& labels) {
  Strings values;
  values.reserve(label_names_.size());
  for (const std::string& name : label_names_) values.push_back(Lookup(labels, name));
  return series_[std::move(values)];
}

void Family::Write(const std::string& name, std::string& text) const {
  if (series_.empty()) return;
  text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help_, TypeName(type_));
  for (const auto& [values, series] : series_) {
    Strings pairs;
    for (std::size_t i = 0; i < values.size(); ++i) {
      pairs.push_back(fmt::format("{}=\"{}\"", label_names_[i], EscapeLabelValue(values[i])));
    }
    if (type_ == Type::kHistogram) {
      WriteHistogram(name, Join(pairs, ","), series, text);
    } else {
      WriteSample(name, Join(pairs, ","), series.value, text);
    }
  }
}

void Family::WriteHistogram(const std::string& name, const std::string& labels,
                            const Series& series, std::string& text) const {
  double count = 0;
  for (std::size_t i = 0; i < series.counts.size(); ++i) {
    count += static_cast<double>(series.counts[i]);
    const std::string bound = i < buckets_.size() ? fmt::format("{}", buckets_[i]) : "+Inf";
    WriteSample(name + "_bucket",
                fmt::format("{}{}le=\"{}\"", labels, labels.empty() ? "" : ",", bound), count,
                text);
  }
  WriteSample(name + "_sum", labels, series.value, text);
  WriteSample(name + "_count", labels, count, text);
}

Family& Registry::Gauge(std::string name, std::string help, Strings label_names) {
  return Declare(std::move(name), {Type::kGauge, std::move(help), std::move(label_names), {}});
}

Family& Registry::Counter(std::string name, std::string help, Strings label_names) {
  return Declare(std::move(name), {Type::kCounter, std::move(help), std::move(label_names), {}});
}

Family& Registry::Histogram(std::string name, std::string help, Strings label_names,
                            std::vector<double> buckets) {
  return Declare(std::move(name),
                 {Type::kHistogram, std::move(help), std::move(label_names), std::move(buckets)});
}

Family& Registry::Declare(std::string name, Family&& family) {
  return families_.try_emplace(std::move(name), std::move(family)).first->second;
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
