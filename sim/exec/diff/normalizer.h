#pragma once

#include <set>
#include <string>

#include "core/kube/object.h"

namespace arcsim::exec {

// Masks what chance and timing decide, so that the objects of two runs can be compared: generated
// names, ids, hashes, times, addresses and counters.
class Normalizer {
 public:
  // To be told of every object that is created, so that it knows which names were generated.
  void Learn(const kube::Object& created);

  // A Secret's values are decoded too.
  Json Normalize(const kube::Object& object) const;

 private:
  Json Masked(const Json& value) const;
  std::string MaskedText(std::string text) const;

  std::set<std::string> random_suffixes_;
};

}  // namespace arcsim::exec
