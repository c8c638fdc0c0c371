#include "fakes/cluster/kubelet/attachments.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/cluster/storage/matching.h"

namespace arcsim::cluster {

Attachments::Attachments(Caches& caches)
    : claims_(caches.Of(kube::kClaims)), volumes_(caches.Of(kube::kVolumes)) {}

std::optional<EventDetails> Attachments::Attach(const Pod& pod, const std::string& claim_name) {
  const kube::Key key = {pod.ns(), claim_name};
  const std::optional<kube::Object> claim = claims_.Get(key);
  const std::optional<kube::Object> volume =
      claim && IsBound(*claim) ? volumes_.Get({.name = Text(claim->spec(), "volumeName")})
                               : std::nullopt;
  if (!volume) {
    const std::string why =
        claim ? "PVC is not bound"
              : fmt::format(
                    "failed to fetch PVC from API server: persistentvolumeclaims {} not found",
                    Quote(claim_name));
    return EventDetails{
        "FailedMount", fmt::format("Unable to attach or mount volumes: error processing PVC {}: {}",
                                   key.ToString(), why)};
  }
  if (IsShareable(*volume)) return std::nullopt;
  Attachment& attachment = attached_.try_emplace(key, Attachment{pod.node()}).first->second;
  if (attachment.node == pod.node()) {
    attachment.users[pod.uid()] = pod.name();
    return std::nullopt;
  }
  return EventDetails{
      "FailedAttachVolume",
      fmt::format("Multi-Attach error for volume {} Volume is already used by pod(s) {}",
                  Quote(volume->name()), attachment.users.begin()->second)};
}

void Attachments::Detach(const Pod& pod) {
  if (attached_.empty()) return;
  for (const kube::Key& claim : kube::ClaimsOf(pod)) {
    const auto attachment = attached_.find(claim);
    if (attachment == attached_.end()) continue;
    attachment->second.users.erase(pod.uid());
    if (attachment->second.users.empty()) attached_.erase(attachment);
  }
}

}  // namespace arcsim::cluster
