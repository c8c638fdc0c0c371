#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/findings/evidence.h"
#include "sim/findings/thresholds.h"

namespace arcsim::sim {

// A chain of causes, from the nearest down to the first error, and what would put that right.
struct Explanation {
  Strings causes;
  std::string remedy;

  // The same, with a nearer cause in front.
  Explanation Behind(std::string effect) const;
  std::string ToString() const;
};

// That `who` fails with this error, and the remedy that its wording points to.
Explanation FromError(const std::string& who, const Trouble& error);

// "Kind namespace/name".
std::string Mention(const kube::Object& object);

// Answers the questions that checkers share, about a world at one moment.
class Inquiry {
 public:
  Inquiry(Time now, const State& state, const Evidence& evidence, const Thresholds& thresholds)
      : now_(now), state_(state), evidence_(evidence), thresholds_(thresholds) {}

  Time now() const { return now_; }
  const State& state() const { return state_; }
  const Evidence& evidence() const { return evidence_; }
  const Thresholds& thresholds() const { return thresholds_; }

  std::vector<kube::Object> OwnedBy(const kube::Object& owner, std::string_view kind) const;
  // Each of these is null if there is none.
  const kube::Object* ListenerOf(const kube::Object& scale_set) const;
  const event::Runner* RegistrationOf(const kube::Object& runner) const;
  const event::Job* JobRunningOn(const std::string& runner) const;

  // Why ARC's controller has not done what this object of ARC's needs.
  Explanation WhyUnattended(const kube::Object& object) const;
  // Nothing if all its containers are running.
  std::optional<Explanation> WhyNotRunning(const kube::Object& pod) const;
  // Why an EphemeralRunner or a legacy Runner cannot take a job. Nothing if it is online.
  std::optional<Explanation> WhyUnfit(const kube::Object& runner) const;

 private:
  std::optional<Explanation> WhyNoController(const kube::Object& object) const;

  Time now_;
  const State& state_;
  const Evidence& evidence_;
  const Thresholds& thresholds_;
  // Built when first needed, since most moments have nothing to explain.
  mutable std::optional<std::map<std::string, const event::Runner*>> registrations_;
  mutable std::optional<std::map<std::string, const event::Job*>> running_jobs_;
  mutable std::map<bool, std::vector<kube::Object>> controller_pods_;
};

// The name under which GitHub knows an AutoscalingRunnerSet.
const std::string& ScaleSetName(const kube::Object& scale_set);

}  // namespace arcsim::sim
