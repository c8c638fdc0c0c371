#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/net/http.h"
#include "fakes/apiserver/call.h"
#include "fakes/apiserver/storage/store.h"

namespace arcsim::apiserver {

// The open watches. An idle one costs a single timer, or none if it has no timeoutSeconds.
class Watches {
 public:
  // A watcher that falls this many events behind is cut off.
  static constexpr std::size_t kMaxBacklog = 10'000;

  Watches(Clock& clock, Store& store);
  ~Watches();

  Result<Response> Open(const Call& call);

 private:
  class Watch;

  Clock& clock_;
  Store& store_;
  std::vector<std::unique_ptr<Watch>> open_;
};

}  // namespace arcsim::apiserver
