#include "sim/world/metrics.h"

#include <re2/re2.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::sim {

std::vector<Json> ParseMetrics(std::string_view text) {
  static const RE2 sample(R"(([a-zA-Z_:][\w:]*)(?:\{(.*)\})? +(\S+)(?: +\d+)?)");
  static const RE2 label(R"(,?(\w+)=("(?:[^"\\]|\\.)*"))");
  std::vector<Json> samples;
  for (const std::string& line : Split(text, '\n')) {
    std::string name;
    re2::StringPiece labels;
    std::string value;
    if (!RE2::FullMatch(line, sample, &name, &labels, &value)) continue;
    Json record = {{"name", name}, {"labels", Json::object()}};
    if (const auto number = ParseDouble(value)) record["value"] = *number;
    for (std::string key, quoted; RE2::Consume(&labels, label, &key, &quoted);) {
      // Every escape that Prometheus writes is valid JSON too.
      if (auto unquoted = ParseJson(quoted); unquoted.ok()) record["labels"][key] = *unquoted;
    }
    samples.push_back(std::move(record));
  }
  return samples;
}

Task<std::vector<Json>> ScrapeMetrics(cluster::Cluster& cluster) {
  std::vector<Json> samples;
  for (const cluster::PodEndpoint& open : cluster.Endpoints()) {
    if (open.endpoint.metrics_path.empty()) continue;
    const auto reply =
        co_await open.endpoint.handler->Send({.method = "GET", .path = open.endpoint.metrics_path});
    if (!reply.ok() || !reply->succeeded()) continue;
    for (Json& sample : ParseMetrics(reply->text)) {
      sample["pod"] = open.pod.name;
      samples.push_back(std::move(sample));
    }
  }
  co_return samples;
}

}  // namespace arcsim::sim
