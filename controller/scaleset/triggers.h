#pragma once

#include "controller/runtime/controller.h"
#include "controller/scaleset/settings.h"

namespace arcsim::scaleset {

// Which updates wake each reconciler. The names give the reconciler, and then the updated object.
struct Triggers {
  // Without the trait filtersTriggers, every update does.
  static Triggers Of(const Settings& settings);

  using Filter = runtime::Controller::UpdateFilter;
  Filter scale_set_by_runner_set = nullptr;
  Filter listener_by_pod = nullptr;
  Filter listener_by_account = nullptr;
  Filter runner_set_by_runner = nullptr;
  Filter runner_by_itself = nullptr;
  Filter runner_by_pod = nullptr;
};

}  // namespace arcsim::scaleset
