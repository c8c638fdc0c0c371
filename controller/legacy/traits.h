#pragma once

#include <string_view>

namespace arcsim::legacy {

// How the versions of the legacy controller differ.
struct Traits {
  std::string_view version;
  // A Runner's `containers` are completed with what ARC would put in its own, instead of replacing
  // them. With that rewrite came three changes: ARC's env wins over the user's, a volumeSizeLimit
  // of 0 means no volume, and `dockerEnabled: false` leaves a container that has no image.
  bool completes_containers = false;
  // The types have volumeStorageMedium and dnsConfig, and there are flags for a registry mirror and
  // the leader election id.
  bool has_newer_fields = false;
  // The validating webhook refuses with a 422 and its causes, not a 403.
  bool refuses_with_status = false;
  std::string_view leader_election_id;
};

inline constexpr Traits kTraitsByVersion[] = {
    {.version = "0.19.0", .leader_election_id = "controller-leader-election-helper"},
    {.version = "0.20.0",
     .completes_containers = true,
     .has_newer_fields = true,
     .refuses_with_status = true,
     .leader_election_id = "actions-runner-controller"},
};

}  // namespace arcsim::legacy
