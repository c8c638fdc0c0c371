#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/net/http.h"
#include "core/runtime/timings.h"
#include "core/runtime/trace.h"
#include "fakes/github/job_spec.h"
#include "fakes/github/parameters.h"

namespace arcsim::github {

enum class Memory { kScaleSets, kRunners, kSessions };

// GitHub's REST API, scale-set service and message queue, under any host name. It tells the trace
// of Job, Runner and ScaleSet.
class Service final : public Transport {
 public:
  Service(Clock& clock, Random random, Trace& trace, const Timings& timings, Parameters parameters);
  ~Service() override;

  Task<Result<Response>> Send(Request request) override;

  // What a request asks for, without acting on it. The operation is empty for a runner's own
  // traffic, which is not one of ARC's calls.
  event::GitHubCall Describe(const Request& request) const;

  // Returns the job's id. Ids rise from 1.
  std::int64_t Queue(JobSpec job);
  // Returns false if there is no such job or it has ended.
  bool Cancel(std::int64_t job);

  // Faults.
  void Forget(Memory memory);
  void SetRevoked(const std::string& credential, bool revoked);
  void SetDeregistrationLag(Duration lag);
  void SetAssignedJobsSkew(int skew);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace arcsim::github
