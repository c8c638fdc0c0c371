#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "fakes/cluster/kubelet/machine.h"

namespace arcsim::cluster {

// A program running in a container. Destroying it kills the program, with no clean-up.
class Execution final : private Transport {
 public:
  struct Hooks {
    Log::Sink write;
    // Called by the program's own task, so it must not destroy the Execution.
    std::function<void(int exit_code)> exit;
  };

  Execution(Sandbox& sandbox, Program program, Launch launch, StringMap files, Hooks hooks);
  ~Execution() override;

  // As SIGTERM.
  void Interrupt();
  // From now on the program sends, receives, answers and writes nothing, and never exits. Its
  // connections stay open.
  void Hang();

 private:
  class GatedStream;

  Task<> Run();
  Task<Result<Response>> Send(Request request) override;
  Result<OpenPort> Serve(Endpoint endpoint);

  Sandbox& sandbox_;
  Program program_;
  Hooks hooks_;
  bool hung_ = false;
  std::vector<std::weak_ptr<PodNetwork::Port>> ports_;
  std::vector<std::weak_ptr<Stream>> streams_;
  Latch stop_;
  Process process_;
  TaskGroup task_;
};

}  // namespace arcsim::cluster
