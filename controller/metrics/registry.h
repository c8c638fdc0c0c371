#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/net/http.h"

namespace arcsim::metrics {

// Label names and their values.
using Labels = StringMap;

enum class Type { kGauge, kCounter, kHistogram };

// One line of a series' text.
struct Sample {
  // What follows the family's name, such as "_bucket".
  std::string_view suffix;
  // The label `le`, if it has one.
  std::string_view bound;
  double value = 0;
};

// A series as it is now.
struct SeriesReading {
  // Of its registry's series, from 0 in the order in which they were made.
  std::size_t number = 0;
  const std::string& name;
  const Strings& label_names;
  const Strings& label_values;
  std::vector<Sample> samples;
};

class Registry;

// A metric, with a series for each combination of label values that it has been given. Of the
// labels passed to it, it keeps those that it was declared with; one that is missing is "".
class Family {
 public:
  // `buckets` are a histogram's upper bounds, rising.
  Family(Type type, std::string help, Strings label_names, std::vector<double> buckets);

  // Set is for a gauge, Add for a counter or a gauge, and Observe for a histogram.
  void Set(const Labels& labels, double value);
  void Add(const Labels& labels, double amount = 1);
  void Observe(const Labels& labels, double value);

  // Appends it as Prometheus text. A family with no series writes nothing.
  void Write(const std::string& name, std::string& text) const;

 private:
  friend class Registry;

  struct Series {
    double value = 0;  // Of a histogram, the sum.
    // How many observations fell in each bucket, and then above them all.
    std::vector<std::uint64_t> counts;
    std::size_t number = 0;
    // The registry's version at its last change.
    std::uint64_t version = 0;
  };
  using Entry = std::pair<const Strings, Series>;

  Entry& SeriesOf(const Labels& labels);
  void NoteChange(Entry& series);
  std::vector<Sample> SamplesOf(const Series& series) const;

  Type type_;
  std::string help_;
  Strings label_names_;
  std::vector<double> buckets_;
  // The buckets' bounds as text, and then "+Inf".
  Strings bounds_;
  std::map<Strings, Series> series_;
  // These two are set once it is in a registry.
  Registry* registry_ = nullptr;
  std::string name_;
};

// A program's metrics, and the server that gives them as Prometheus text:
//   process.serve({.port = 8080, .handler = &registry, .metrics_path = registry.path()})
class Registry final : public Transport {
 public:
  explicit Registry(std::string path = "/metrics") : path_(std::move(path)) {}

  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;

  // The families live as long as the registry. A name that is taken gives the family that has it.
  Family& Declare(std::string name, Family&& family);
  Family& Gauge(std::string name, std::string help, Strings label_names);

  const std::string& path() const { return path_; }
  std::string Render() const;
  Task<Result<Response>> Send(Request request) override;

  // It rises with each change to a series.
  std::uint64_t version() const { return version_; }
  // What Render would say of the series that have changed since that version.
  std::vector<SeriesReading> ChangedSince(std::uint64_t version) const;

 private:
  friend class Family;

  std::string path_;
  std::map<std::string, Family> families_;
  std::uint64_t version_ = 0;
  // Every series, by the version of its last change.
  std::map<std::uint64_t, std::pair<const Family*, const Family::Entry*>> by_version_;
};

// The port of a Go listen address such as ":8080" or "0.0.0.0:8080". It fails as net.Listen does.
Result<int> ListenPort(std::string_view address);

}  // namespace arcsim::metrics
