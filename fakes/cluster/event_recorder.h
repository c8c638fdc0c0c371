#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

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
    // Its name ends with this.
    Time name_time;
    std::int64_t count = 0;
    Time first;
    Time written;
  };
  // Hashes of the object's uid and of the Event's details. Two hours of series are kept, and the
  // texts themselves would take three times the room.
  using SeriesId = std::pair<std::size_t, std::size_t>;
  struct SeriesIdHash {
    std::size_t operator()(const SeriesId& id) const noexcept { return id.first ^ id.second; }
  };
  struct Write {
    kube::Client* client;
    Json event;
  };

  void ForgetOldSeries();
  Task<> Drain();

  Clock& clock_;
  std::unordered_map<SeriesId, Series, SeriesIdHash> series_;
  // The last of each. Several Events in a row are often about one container, and share these.
  Json involved_;
  Json timestamp_;
  Time last_cleanup_;
  // Makes names unique: the time of the newest series, or just after that of the one before.
  Time last_name_time_;
  std::deque<Write> writes_;
  Signal added_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
