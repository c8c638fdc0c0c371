#pragma once

#include <span>
#include <string_view>

#include "core/kube/object.h"

namespace arcsim::sim {

// Something that arcsim stores and does not act on, though that could change a result. A test holds
// docs/fidelity.md to this table.
struct NotModelled {
  // It is "" for any kind.
  std::string_view kind;
  // If it is null, every object of the kind has it.
  bool (*is_in)(const kube::Object& object) = nullptr;
  std::string_view note;
};

std::span<const NotModelled> NotModelledTable();

}  // namespace arcsim::sim
