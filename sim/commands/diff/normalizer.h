#pragma once

#include <map>
#include <set>
#include <string>

#include "core/kube/object.h"

namespace arcsim::diff {

// Masks what chance and timing decide, so that the objects of two runs can be compared: generated
// names, ids, hashes, times, addresses and counters.
class Normalizer {
 public:
  // To be told of every write, so that it knows which names were generated and whose each id is.
  void Learn(const kube::Object& written);

  // A Secret's values are decoded too.
  Json Normalize(const kube::Object& object) const;

 private:
  void LearnScaleSetId(const kube::Object& scale_set);
  Json Masked(const Json& value) const;
  Json MaskedField(const std::string& key, const Json& field) const;
  std::string MaskedText(std::string text) const;

  std::set<std::string> random_suffixes_;
  std::map<std::string, std::string> scale_sets_by_id_;
  std::map<std::string, int> registrations_;
};

}  // namespace arcsim::diff
