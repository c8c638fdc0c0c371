#pragma once

#include <map>
#include <optional>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Knows which node each volume is attached to. One that cannot be shared stays there until the last
// pod that uses it has ended.
class Attachments {
 public:
  explicit Attachments(Caches& caches);

  // Gives the Warning for the pod if the claim cannot be mounted on its node yet.
  std::optional<EventDetails> Attach(const Pod& pod, const std::string& claim_name);
  void Detach(const Pod& pod);

 private:
  struct Attachment {
    std::string node;
    // The pods' names, by UID.
    StringMap users;
  };

  const kube::Informer& claims_;
  const kube::Informer& volumes_;
  // By claim.
  std::map<kube::Key, Attachment> attached_;
};

}  // namespace arcsim::cluster
