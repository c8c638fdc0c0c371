#pragma once

#include <string_view>

#include "core/client/client.h"
#include "fakes/addons/addons.h"

namespace arcsim::addons {

// The port that the add-ons with a Service answer on.
inline constexpr int kServicePort = 8443;
inline constexpr std::string_view kRoleAnnotation = "eks.amazonaws.com/role-arn";

// Each runs until its process is asked to stop, and fails only if it cannot start.
Task<Status> RunGitops(Process& process, kube::Client& client, IsDeclared is_declared);
Task<Status> RunIrsa(Process& process, kube::Client& client);
Task<Status> RunOlm(Process& process, kube::Client& client);
Task<Status> RunSecretsStore(Process& process, kube::Client& client);

// Answers on kServicePort until the process is asked to stop.
Task<Status> ServeUntilStopped(Process& process, Transport& handler);

// An owner reference that neither controls nor blocks.
Json WeakReference(const kube::Object& owner);

// The content of manifests.yaml.
std::string_view ManifestText();

}  // namespace arcsim::addons
