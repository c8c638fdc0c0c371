#pragma once

#include <map>
#include <set>
#include <string>

#include "core/kube/object.h"
#include "core/runtime/events.h"

namespace arcsim::exec {

// Masks what chance and timing decide, so that the objects of two runs can be compared: generated
// names, ids, hashes, times, addresses and counters.
class Normalizer {
 public:
  // To be told of every object that is created, so that it knows which names were generated.
  void Learn(const kube::Object& created);
  // Ids follow the order of registration, which is chance, so a scale set's name stands for its id.
  void Learn(const event::ScaleSet& scale_set);

  // A Secret's values are decoded too.
  Json Normalize(const kube::Object& object) const;

 private:
  Json Masked(const Json& value) const;
  Json MaskedField(const std::string& key, const Json& field) const;
  std::string MaskedText(std::string text) const;

  std::set<std::string> random_suffixes_;
  std::map<std::string, std::string> scale_sets_by_id_;
  std::map<std::string, int> registrations_by_name_;
};

}  // namespace arcsim::exec
