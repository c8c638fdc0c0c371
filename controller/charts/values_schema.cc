#include "controller/charts/values_schema.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "controller/charts/helm.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

class SchemaProblems {
 public:
  // The value must be null, or a map with no keys but the `known` ones.
  void RequireClosedMap(std::string_view path, const Json& value, const Strings& known) {
    if (!value.is_null() && !value.is_object()) {
      Add(path, fmt::format("got {}, want null or object", value.type_name()));
    }
    Strings unknown;
    for (const auto& [key, entry] : AsEntries(value)) {
      if (std::ranges::count(known, key) == 0) unknown.push_back(fmt::format("'{}'", key));
    }
    if (unknown.empty()) return;
    Add(path, fmt::format("additional properties {} not allowed", Join(unknown, ", ")));
  }

  void RequirePositiveInteger(std::string_view path, const Json& value) {
    if (!value.is_number() || value.get<double>() != std::floor(value.get<double>())) {
      Add(path, fmt::format("got {}, want integer", value.type_name()));
    } else if (value.get<double>() < 1) {
      Add(path, fmt::format("minimum: got {}, want 1", Print(value)));
    }
  }

  Status ToStatus() const {
    if (lines_.empty()) return {};
    return Status::Error(
        "values don't meet the specifications of the schema(s) in the following chart(s):\n"
        "gha-runner-scale-set:\n" +
        Join(lines_, "\n"));
  }

 private:
  void Add(std::string_view path, std::string_view problem) {
    lines_.push_back(fmt::format("- at '{}': {}", path, problem));
  }

  Strings lines_;
};

}  // namespace

Status CheckValuesSchema(const Json& values) {
  const Strings limits = {"burst", "qps"};
  const Json& scaler = At(values, "listenerConfig", "scaler");
  SchemaProblems problems;
  for (const std::string& limit : limits) {
    if (!Has(scaler, limit)) continue;
    problems.RequirePositiveInteger("/listenerConfig/scaler/" + limit, At(scaler, limit));
  }
  problems.RequireClosedMap("/listenerConfig/scaler", scaler, limits);
  problems.RequireClosedMap("/listenerConfig", At(values, "listenerConfig"), {"scaler"});
  return problems.ToStatus();
}

}  // namespace arcsim::charts
