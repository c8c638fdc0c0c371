#include "fakes/cluster/kubelet/volumes.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/storage.h"
#include "core/runtime/await.h"
#include "fakes/cluster/kubelet/backoff.h"
#include "fakes/cluster/kubelet/environment.h"

namespace arcsim::cluster {
namespace {

// On a CSIDriver: the origin at which its program answers POST /NodePublishVolume.
constexpr std::string_view kCsiEndpointAnnotation = "arcsim.dev/csi-endpoint";
constexpr Duration kCsiTimeout = 2min;

bool IsMounted(const Pod& pod, const std::string& volume) {
  const auto mounts = [&](const Json& container) {
    return !FindItem(At(container, "volumeMounts"), "name", volume).is_null();
  };
  return std::ranges::any_of(pod.containers(), mounts) ||
         std::ranges::any_of(pod.init_containers(), mounts);
}

Result<StringMap> ConfigFiles(const Sandbox& sandbox, ConfigKind kind, const Json& source) {
  const bool optional = Flag(source, "optional");
  const std::string& name = Text(source, Has(source, "secretName") ? "secretName" : "name");
  ARCSIM_ASSIGN(StringMap data, ReadConfig(sandbox, kind, name, optional));
  if (Items(source, "items").empty()) return data;
  StringMap files;
  for (const Json& item : Items(source, "items")) {
    if (const auto found = data.find(Text(item, "key")); found != data.end()) {
      files[Text(item, "path")] = found->second;
    } else if (!optional) {
      return Status::Error((kind == ConfigKind::kSecret
                                ? "references non-existent secret key: "
                                : "configmap references non-existent config key: ") +
                           Text(item, "key"));
    }
  }
  return files;
}

// For a volume, or a source of a projected one, that needs no request.
Result<StringMap> LocalFiles(const Sandbox& sandbox, const Json& source) {
  if (Has(source, "secret")) return ConfigFiles(sandbox, ConfigKind::kSecret, At(source, "secret"));
  if (Has(source, "configMap")) {
    return ConfigFiles(sandbox, ConfigKind::kConfigMap, At(source, "configMap"));
  }
  StringMap files;
  for (const Json& item : Items(source, "downwardAPI", "items")) {
    files[Text(item, "path")] = DownwardValue(sandbox, item);
  }
  return files;
}

Task<Result<std::string>> RequestToken(const Sandbox& sandbox, const Json& source) {
  const Pod& pod = sandbox.pod;
  Json request = {{"apiVersion", "authentication.k8s.io/v1"}, {"kind", "TokenRequest"}};
  Json& spec = request["spec"];
  spec["boundObjectRef"] = {
      {"apiVersion", "v1"}, {"kind", "Pod"}, {"name", pod.name()}, {"uid", pod.uid()}};
  if (Has(source, "expirationSeconds")) spec["expirationSeconds"] = At(source, "expirationSeconds");
  if (Has(source, "audience")) spec["audiences"].push_back(At(source, "audience"));
  const kube::Key account{pod.ns(), Text(pod.spec(), "serviceAccountName")};
  const Result<Response> reply = co_await sandbox.machine.kubelet.Send(
      "POST", kube::kServiceAccounts, account, "token", std::move(request));
  if (!reply.ok()) co_return reply.status().WithContext("failed to fetch token");
  co_return Text(reply->json(), "status", "token");
}

Task<Result<StringMap>> ProjectedFiles(const Sandbox& sandbox, const Json& projected) {
  StringMap files;
  for (const Json& source : Items(projected, "sources")) {
    if (const Json& token = At(source, "serviceAccountToken"); !token.is_null()) {
      ARCSIM_CO_ASSIGN(files[Text(token, "path")], co_await RequestToken(sandbox, token));
    } else {
      ARCSIM_CO_ASSIGN(StringMap more, LocalFiles(sandbox, source));
      files.merge(more);
    }
  }
  co_return files;
}

Task<Result<StringMap>> CsiFiles(const Sandbox& sandbox, const Json& csi) {
  KubeletDeps& deps = sandbox.machine.deps;
  const Status unregistered = Status::Error(
      fmt::format("kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name {} not "
                  "found in the list of registered CSI drivers",
                  Text(csi, "driver")));
  const std::optional<kube::Object> driver = deps.csi_drivers.Get({.name = Text(csi, "driver")});
  if (!driver || driver->annotation(kCsiEndpointAnnotation).empty()) co_return unregistered;

  Json context = Entries(csi, "volumeAttributes");
  context["csi.storage.k8s.io/pod.name"] = sandbox.pod.name();
  context["csi.storage.k8s.io/pod.namespace"] = sandbox.pod.ns();
  context["csi.storage.k8s.io/pod.uid"] = sandbox.pod.uid();
  context["csi.storage.k8s.io/serviceAccount.name"] =
      Text(sandbox.pod.spec(), "serviceAccountName");
  Request request{.method = "POST",
                  .origin = driver->annotation(kCsiEndpointAnnotation),
                  .path = "/NodePublishVolume",
                  .body = Share({{"volumeContext", context}})};
  const auto reply =
      co_await WithTimeout(deps.clock, kCsiTimeout, deps.network.Send(std::move(request)));
  if (!reply) {
    co_return Status::Error("rpc error: code = DeadlineExceeded desc = context deadline exceeded");
  }
  if (!reply->ok()) co_return unregistered;
  const Json& body = (*reply)->json();
  if ((*reply)->succeeded()) co_return ToStringMap(At(body, "files"));
  co_return Status::Error("rpc error: code = Unknown desc = " + Text(body, "message"));
}

Task<Result<StringMap>> Mount(const Sandbox& sandbox, const Json& volume) {
  if (Has(volume, "projected")) co_return co_await ProjectedFiles(sandbox, At(volume, "projected"));
  if (Has(volume, "csi")) co_return co_await CsiFiles(sandbox, At(volume, "csi"));
  co_return LocalFiles(sandbox, volume);
}

std::optional<EventDetails> AttachClaim(const Sandbox& sandbox, const Json& volume) {
  std::optional<Attachments>& attachments = sandbox.machine.deps.attachments;
  const std::string claim = attachments ? kube::ClaimNameOf(sandbox.pod, volume) : "";
  return claim.empty() ? std::nullopt : attachments->Attach(sandbox.pod, claim);
}

// Returns whether all are mounted now.
Task<bool> MountMissingVolumes(Sandbox& sandbox) {
  const Pod pod = sandbox.pod;
  bool complete = true;
  for (const Json& volume : Items(pod.spec(), "volumes")) {
    const std::string& name = Text(volume, "name");
    if (sandbox.volumes.contains(name) || !IsMounted(pod, name)) continue;
    if (const std::optional<EventDetails> warning = AttachClaim(sandbox, volume)) {
      complete = false;
      sandbox.machine.kubelet.RecordWarning(pod, *warning);
      continue;
    }
    Result<StringMap> files = co_await Mount(sandbox, volume);
    if (files.ok()) {
      sandbox.volumes[name] = *std::move(files);
      continue;
    }
    complete = false;
    sandbox.machine.kubelet.RecordWarning(
        pod, {"FailedMount", fmt::format("MountVolume.SetUp failed for volume {} : {}", Quote(name),
                                         files.status().message())});
  }
  co_return complete;
}

}  // namespace

Task<> MountVolumes(Sandbox& sandbox) {
  Backoff backoff(500ms, 2min + 2s);
  while (!co_await MountMissingVolumes(sandbox)) {
    co_await sandbox.machine.deps.clock.Sleep(backoff.Next());
  }
}

void RefreshVolumes(Sandbox& sandbox) {
  for (const Json& volume : Items(sandbox.pod.spec(), "volumes")) {
    if (!Has(volume, "secret") && !Has(volume, "configMap")) continue;
    Result<StringMap> files = LocalFiles(sandbox, volume);
    if (files.ok()) sandbox.volumes[Text(volume, "name")] = *std::move(files);
  }
}

StringMap MountedFiles(const Sandbox& sandbox, const Json& container) {
  StringMap mounted;
  for (const Json& mount : Items(container, "volumeMounts")) {
    const auto volume = sandbox.volumes.find(Text(mount, "name"));
    if (volume == sandbox.volumes.end()) continue;
    const std::string_view folder = Trim(Text(mount, "mountPath"), "/");
    const std::string root = folder.empty() ? "" : fmt::format("/{}", folder);
    const std::string& part = Text(mount, "subPath");
    for (const auto& [path, content] : volume->second) {
      if (part.empty()) {
        mounted[fmt::format("{}/{}", root, path)] = content;
      } else if (path == part || path.starts_with(part + "/")) {
        mounted[root + path.substr(part.size())] = content;
      }
    }
  }
  return mounted;
}

}  // namespace arcsim::cluster
