#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/base/text_index.h"
#include "core/client/client.h"
#include "core/runtime/task_group.h"

namespace arcsim::cluster {

// Something to tell of an object.
struct Notice {
  std::string reason;
  std::string message;
  // The part of the object that it is about, such as spec.containers{runner}.
  std::string field_path;
};

// Writes Events in the background. A repeat raises the count of the first, and once there have been
// many it is written only every few minutes, as client-go's spam filter has it.
class EventRecorder {
 public:
  // Who tells. It must outlive the recorder's work.
  struct Source {
    kube::Client client;
    std::string component;
    std::string host;
    // By reason. Each is the start of the next.
    std::map<std::string, Json> last_events;
  };

  explicit EventRecorder(Clock& clock);

  void Record(Source& source, const kube::Object& about, std::string_view type,
              const Notice& notice);

 private:
  struct Series {
    std::string name;
    std::int64_t count = 0;
    Time first;
    Time written;
  };
  struct Write {
    kube::Client* client;
    Json event;
  };

  void ForgetOldSeries();
  Task<> Drain();

  Clock& clock_;
  TextIndex<Series> series_;
  Time forgot_;
  // Makes names unique: the time of the newest series, or just after that of the one before.
  Time named_;
  std::deque<Write> writes_;
  Signal added_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
