#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "core/net/http.h"
#include "core/runtime/trace.h"
#include "fakes/github/service.h"

namespace arcsim::serve {

inline constexpr std::string_view kJobsPath = "/arcsim/v1/jobs";

// Queues, lists and cancels jobs, at and below kJobsPath. docs/serve.md is its contract with users.
// It knows the jobs that have appeared in the trace since its construction, and checks no
// credentials.
class JobsApi {
 public:
  JobsApi(Trace& trace, github::Service& github);
  JobsApi(const JobsApi&) = delete;
  JobsApi& operator=(const JobsApi&) = delete;

  Result<Response> Handle(const Request& request);

 private:
  Result<Response> Queue(const Request& request);
  Result<Response> List(const Params& query) const;
  Result<Response> HandleJob(const Request& request, std::string_view id);

  github::Service& github_;
  std::map<std::int64_t, event::Job> jobs_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::serve
