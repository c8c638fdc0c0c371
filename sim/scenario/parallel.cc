#include "sim/scenario/parallel.h"

#include <atomic>
#include <future>
#include <mutex>

namespace arcsim::sim {

void RunInParallel(std::size_t count, int threads, const std::function<Outcome(std::size_t)>& work,
                   const std::function<void(std::size_t, Outcome)>& done) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto worker = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      Outcome outcome = work(index);
      const std::lock_guard lock(reporting);
      done(index, std::move(outcome));
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
    others.push_back(std::async(std::launch::async, worker));
  }
  worker();
  for (std::future<void>& other : others) other.get();
}

}  // namespace arcsim::sim
