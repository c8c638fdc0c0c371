#pragma once

#include <string_view>

// Each target takes any bytes, and throws or crashes only if it finds a bug. It returns whether the
// code under test accepted the input, so that a test can tell that the seeds still reach it.
namespace arcsim::fuzz {

// A request body in Kubernetes' protobuf envelope.
bool FuzzProtobuf(std::string_view input);
// A label or field selector, as text or as a JSON object.
bool FuzzSelectors(std::string_view input);
// Lines: "merge", "json", "strategic" or "apply"; the object; and then one patch a line.
bool FuzzPatches(std::string_view input);
// Requests to one new API server, with an empty line between them. Each has the line
// "METHOD TARGET", header lines that start with "@", and then its body.
bool FuzzRouter(std::string_view input);
// A scenario's YAML, which is loaded and not played. It may name the files in files/.
bool FuzzScenario(std::string_view input);
// A history of jobs, as CSV or as GitHub's JSON.
bool FuzzJobHistory(std::string_view input);

struct Target {
  std::string_view name;  // Also that of its folder in seeds/.
  bool (*run)(std::string_view input);
};

inline constexpr Target kTargets[] = {{"protobuf", FuzzProtobuf}, {"selectors", FuzzSelectors},
                                      {"patches", FuzzPatches},   {"router", FuzzRouter},
                                      {"scenario", FuzzScenario}, {"job-history", FuzzJobHistory}};

}  // namespace arcsim::fuzz
