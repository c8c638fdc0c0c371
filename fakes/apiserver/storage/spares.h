#pragma once

#include <vector>

#include "core/base/json.h"

namespace arcsim::apiserver {

// Versions of objects that nobody reads any more. Each write needs a copy of an object and leaves
// an old one over. Objects of one kind are so alike that writing over the old one allocates next to
// nothing, where freeing it and copying afresh would be much of the write's cost.
class Spares {
 public:
  // Keeps the object if this was the last reference to it.
  void Offer(SharedJson object);
  // Equal to `original`, whatever has been offered.
  Json Copy(const Json& original);

  // What is to be offered later must be shared by this, which does not make it const for good.
  static SharedJson Share(Json object) { return std::make_shared<Json>(std::move(object)); }

 private:
  std::vector<Json> spares_;
};

}  // namespace arcsim::apiserver
