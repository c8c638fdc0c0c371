#pragma once

#include <string>

#include "controller/charts/definition.h"

namespace arcsim::charts {

enum class ContainerMode { kNone, kDind, kKubernetes, kNovolume };

// A type that the release does not know means none.
ContainerMode ContainerModeOf(const Context& context);

// Whether runners start their jobs' containers as pods, through container hooks.
inline bool UsesHooks(ContainerMode mode) {
  return mode == ContainerMode::kKubernetes || mode == ContainerMode::kNovolume;
}

// The user's `template`, with what the container mode and `githubServerTLS` add to it. Its pods run
// as `account` unless it names another.
Json RunnerTemplate(const Context& context, const std::string& account);

}  // namespace arcsim::charts
