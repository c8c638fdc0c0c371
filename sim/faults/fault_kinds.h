#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/faults/fault.h"
#include "sim/faults/generators.h"
#include "sim/input/keys.h"

namespace arcsim::sim {

// A fault in a scenario file, whose keys have been checked.
struct WrittenFault {
  // The whole map, and the value of its main key.
  Node node;
  Node value;
  // The names that $saved may use.
  const Strings& saved;
};

// A row of the table of faults. The reader of scenarios, `arcsim schema` and `arcsim explore` all
// work from it.
struct FaultKind {
  // Its main key, `do` and options, and the keys that every fault has.
  Keys AllKeys() const;

  // The main key, which says what kind of fault it is. Rows that share one differ in their action,
  // which is the value of `do`.
  Key key;
  std::string action;
  Keys options;
  // Throws InputError.
  std::function<Fault::Effect(const WrittenFault& fault)> read;

  // Unless it has `optional: true`, the scenario fails if nothing triggers it.
  bool required_by_default = false;
  // Unless it has `times` or `for`, it ends once it has been triggered.
  bool once_by_default = false;
  // Keeps the value of the main key out of the trace.
  bool value_is_secret = false;

  // The ways in which `explore` makes up such a fault, if it does.
  std::vector<FaultGenerator> generators;
};

const std::vector<FaultKind>& FaultKinds();

// The row for the value of a `fault` step, or null if there is none.
const FaultKind* FindFaultKind(const Json& fault);

// The JSON Schema of the value of a `fault` step.
Json FaultSchema();

}  // namespace arcsim::sim
