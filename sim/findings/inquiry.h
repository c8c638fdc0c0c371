#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/findings/evidence.h"
#include "sim/findings/explanation.h"
#include "sim/findings/lives.h"
#include "sim/findings/thresholds.h"

namespace arcsim::sim {

// All that is known of a world at one moment.
class Inquiry {
 public:
  Inquiry(Time now, const State& state, const Evidence& evidence, const Lives& lives,
          const Thresholds& thresholds)
      : now_(now), state_(state), evidence_(evidence), lives_(lives), thresholds_(thresholds) {}

  const State& state() const { return state_; }
  const Evidence& evidence() const { return evidence_; }
  const Lives& lives() const { return lives_; }
  const Thresholds& thresholds() const { return thresholds_; }

  // The only way to ask the time, so that it is known when time alone could change an answer.
  bool HasPassed(Duration duration, Time since) const;
  Time valid_until() const { return valid_until_; }
  // Whether there is such a trouble, and it is not over.
  bool IsCurrent(const Trouble* trouble) const;

  std::vector<kube::Object> OwnedBy(const kube::Object& owner, std::string_view kind) const;
  // The newest, or null.
  const kube::Object* ListenerOf(const kube::Object& scale_set) const;
  // The pods of the controllers that are made for this kind of object, wherever they watch.
  const std::vector<kube::Object>& ControllersFor(const kube::Object& object) const;

 private:
  Time now_;
  const State& state_;
  const Evidence& evidence_;
  const Lives& lives_;
  const Thresholds& thresholds_;
  mutable Time valid_until_ = Time::max();
  // By whether they are legacy. Found when first needed, as most moments have nothing to explain.
  mutable std::map<bool, std::vector<kube::Object>> controllers_;
};

// The name under which GitHub knows an AutoscalingRunnerSet.
const std::string& ScaleSetName(const kube::Object& scale_set);
// The AutoscalingRunnerSet that an AutoscalingListener serves.
kube::Key ScaleSetOf(const kube::Object& listener);

// Whether a pod with this spec runs the controller for this kind of object.
bool RunsControllerFor(const Json& pod_spec, const kube::Object& object);
// The value that one of a pod's containers is given as `--name=value`, or "".
std::string FlagOf(const kube::Object& pod, std::string_view name);

}  // namespace arcsim::sim
