#pragma once

#include <map>
#include <string>

#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

// The runner set, listener and hashes that a scale set's spec and labels ask for. Computing them
// serialises the spec several times, so DesiredStateCache keeps them.
class DesiredState {
 public:
  static Result<DesiredState> Of(const Settings& settings, const ScaleSet& scale_set);
  bool IsCurrentFor(const ScaleSet& scale_set) const;

  // The change hash covers the spec and the labels, and the listener's hash the spec. The runner
  // set's hash covers only the fields whose change calls for new runners.
  const std::string& change_hash() const { return change_hash_; }
  const std::string& listener_hash() const { return listener_hash_; }
  const std::string& runner_set_hash() const { return runner_set_hash_; }
  const kube::Key& listener_key() const { return listener_key_; }

  // `scale_set` must be the latest version of the object, and be registered with GitHub.
  Result<Json> NewRunnerSet(const ScaleSet& scale_set) const;
  Result<Json> NewListener(const ScaleSet& scale_set, const RunnerSet& runner_set) const;

 private:
  DesiredState(const Settings& settings, ScaleSet source, Json spec);

  const Settings* settings_;
  ScaleSet source_;
  Json spec_;  // As the release's types hold it.
  std::string change_hash_;
  std::string listener_hash_;
  std::string runner_set_hash_;
  kube::Key listener_key_;
};

// Keeps each scale set's DesiredState until its spec or its labels change.
class DesiredStateCache {
 public:
  explicit DesiredStateCache(const Settings& settings) : settings_(settings) {}

  // The pointer is valid until the caller next suspends.
  Result<const DesiredState*> Get(const ScaleSet& scale_set);
  void Forget(const kube::Key& scale_set) { states_.erase(scale_set); }

 private:
  const Settings& settings_;
  std::map<kube::Key, DesiredState> states_;
};

kube::Key ListenerKeyOf(const Settings& settings, const ScaleSet& scale_set);

}  // namespace arcsim::scaleset
