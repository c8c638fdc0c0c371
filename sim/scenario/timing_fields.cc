#include "sim/scenario/timing_fields.h"

namespace arcsim::sim {

const std::vector<std::pair<std::string, Delay Timings::*>>& TimingFields() {
  static const std::vector<std::pair<std::string, Delay Timings::*>> fields = {
      {"kubeRequest", &Timings::kube_request},
      {"watch", &Timings::watch},
      {"githubRequest", &Timings::github_request},
      {"assign", &Timings::assign},
      {"schedule", &Timings::schedule},
      {"nodeProvision", &Timings::node_provision},
      {"imagePull", &Timings::image_pull},
      {"containerStart", &Timings::container_start},
      {"runnerConnect", &Timings::runner_connect},
      {"runnerExit", &Timings::runner_exit},
      {"termination", &Timings::termination},
      {"volumeProvision", &Timings::volume_provision}};
  return fields;
}

}  // namespace arcsim::sim
