#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/client/client.h"
#include "core/runtime/task_group.h"

namespace arcsim::legacy {

// Writes Events in the background, as client-go's recorder does. A repeat of an earlier Event
// raises that one's count.
class EventRecorder {
 public:
  EventRecorder(kube::Client& client, Log log)
      : client_(client), log_(std::move(log)), writes_(client.clock()) {}

  void Normal(const kube::Object& subject, std::string_view reason, std::string_view message) {
    Record(subject, "Normal", reason, message);
  }
  void Warning(const kube::Object& subject, std::string_view reason, std::string_view message) {
    Record(subject, "Warning", reason, message);
  }

 private:
  void Record(const kube::Object& subject, std::string_view type, std::string_view reason,
              std::string_view message);
  Task<> Write(Json event);

  kube::Client& client_;
  Log log_;
  std::map<std::string, Json> recent_;
  // Makes the names of Events differ even when virtual time stands still.
  std::int64_t last_stamp_ = 0;
  TaskGroup writes_;
};

}  // namespace arcsim::legacy
