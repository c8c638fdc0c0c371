#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

// Says whether a stored object fits the release's Go types. One that does not fails every list and
// ends every watch of its kind, so that the controller sees no change to any object of that kind.
class Decoder {
 public:
  explicit Decoder(const Settings& settings) : settings_(&settings) {}

  Status operator()(const kube::Object& object);

 private:
  Status DecodeRunner(const kube::Object& runner) const;
  Status DecodeScaleSet(const kube::Object& scale_set);

  const Settings* settings_;
  // By uid, the generation of each scale set whose spec is known to fit.
  std::map<std::string, std::int64_t> decoded_;
};

}  // namespace arcsim::scaleset
