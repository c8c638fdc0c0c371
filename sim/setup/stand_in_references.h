#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/setup/setup.h"

namespace arcsim::setup {

// The value of a field that a stand-in must have and that nothing reads.
inline constexpr std::string_view kStandIn = "stand-in";
// The only CSI driver that arcsim models.
inline constexpr std::string_view kSecretsStoreDriver = "secrets-store.csi.k8s.io";

// Adds a stand-in, with a note, for each object that the scale sets and controllers among `objects`
// refer to and that is not among them. Returns the specs of their pods.
std::vector<Json> AddStandInsForReferences(const std::vector<kube::Object>& objects, Setup& setup);

// The note for one such stand-in.
std::string StandInNote(const std::string& kind, const kube::Key& key);

}  // namespace arcsim::setup
