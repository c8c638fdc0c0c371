#pragma once

#include "reports/finding.h"

// Compares a finding in a dump with one in a simulation, which knows more.
namespace arcsim::dump {

// Whether both have the same root cause, or reach the same remedy from different evidence.
bool HasSameRoot(const reports::Finding& in_dump, const reports::Finding& simulated);

// Whether the dump's chain is a part of the simulation's, which goes on where the dump cannot.
bool IsPartOf(const reports::Finding& in_dump, const reports::Finding& simulated);

}  // namespace arcsim::dump
