#include "sim/workload/job_history.h"

#include <algorithm>

#include "core/base/input_error.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {

bool FuzzJobHistory(std::string_view input) {
  const std::string file = "history";
  try {
    const sim::JobHistory history = sim::ParseJobHistory(input, file);
    ARCSIM_CHECK(std::ranges::is_sorted(history.jobs, {}, &sim::PastJob::queued));
    for (const sim::PastJob& job : history.jobs) {
      ARCSIM_CHECK(job.line > 0 && job.duration.value_or(0s) >= 0s);
    }
    return true;
  } catch (const InputError& error) {
    ARCSIM_CHECK(error.location().file == file && !error.cause().empty());
    return false;
  }
}

}  // namespace arcsim::fuzz
