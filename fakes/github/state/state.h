#pragma once

#include "fakes/github/state/scale_sets.h"
#include "fakes/github/state/tokens.h"

namespace arcsim::github {

// All that GitHub knows.
struct State {
  explicit State(Context given) : context(std::move(given)) { runners.set_jobs(jobs); }

  Context context;
  Tokens tokens{context};
  Runners runners{context};
  Jobs jobs{context, runners};
  ScaleSets scale_sets{context, jobs, runners};
};

}  // namespace arcsim::github
