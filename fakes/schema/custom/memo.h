#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace arcsim::schema {

// Remembers the results of a pure function, for any thread.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Value> Get(const Key& key, Make make) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = values_.find(key); found != values_.end()) return found->second;
    // A server that is sent ever new schemas must not grow without end.
    if (values_.size() >= kCleanupThreshold) {
      std::erase_if(values_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    return values_.emplace(key, make()).first->second;
  }

 private:
  static constexpr std::size_t kCleanupThreshold = 256;

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> values_;
};

}  // namespace arcsim::schema
