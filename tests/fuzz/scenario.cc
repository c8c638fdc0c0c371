#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/scenario/load.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {
namespace {

// The input is loaded as if it were this file, so that it can name the files in that folder.
constexpr char kScenarioFile[] = "tests/fuzz/files/scenario.yaml";

// Loading reads the files that a scenario names, and a mutated path must not lead to the rest of
// the machine. Any text could be a path, so all of it is looked at.
bool MayLeaveItsFolder(const Json& value) {
  if (const auto* text = value.get_if<std::string>()) {
    return text->starts_with('/') || Contains(*text, "..");
  }
  for (const Json& part : value) {
    if (MayLeaveItsFolder(part)) return true;
  }
  return false;
}

}  // namespace

bool FuzzScenario(std::string_view input) {
  try {
    const sim::Node root = sim::ParseScenarioText(input, kScenarioFile);
    if (MayLeaveItsFolder(root.json())) return false;
    sim::FileCache files;
    ARCSIM_CHECK(!sim::LoadScenario(root, {}, files).empty());
    return true;
  } catch (const InputError& error) {
    ARCSIM_CHECK(!error.location().file.empty() && !error.cause().empty());
    return false;
  }
}

}  // namespace arcsim::fuzz
