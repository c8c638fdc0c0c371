#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/base/text_index.h"
#include "core/client/client.h"
#include "core/runtime/task_group.h"

namespace arcsim::cluster {

// What a Kubernetes Event says about its object.
struct EventDetails {
  std::string reason;
  std::string message;
  // The part of the object that it is about, such as spec.containers{runner}.
  std::string field_path;
};

// Writes Events in the background. A repeat raises the count of the first, and once there have been
// many it is written only every few minutes, as client-go's spam filter has it.
class EventRecorder {
 public:
  // The component that reports Events. It must outlive the recorder's work.
  struct Source {
    kube::Client client;
    std::string component;
    std::string host;
    // The last Event for each reason. The next is built from it, so they share unchanged fields.
    std::map<std::string, Json> last_events;
  };

  explicit EventRecorder(Clock& clock);

  void Record(Source& source, const kube::Object& about, std::string_view type,
              const EventDetails& details);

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
  Time last_cleanup_;
  // Makes names unique: the time of the newest series, or just after that of the one before.
  Time last_name_time_;
  std::deque<Write> writes_;
  Signal added_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
