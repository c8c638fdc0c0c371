#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controller/github/client.h"
#include "controller/github/exchange.h"
#include "controller/github/message.h"
#include "core/net/url.h"

namespace arcsim::actions {

// A listener's session with a scale set's message queue. A 401 from the queue refreshes the session
// and repeats the call, once. The client must outlive it.
class Session {
 public:
  Session(Client& client, std::int64_t scale_set_id);

  // The rest require that this has succeeded.
  Task<Status> Open(std::string owner);
  Task<Status> Close();

  // As of the opening or the last refresh.
  const std::optional<Statistics>& statistics() const { return statistics_; }

  // Returns nothing if the long poll timed out.
  Task<Result<std::optional<Message>>> Poll(std::int64_t last_message_id, std::int64_t capacity);
  Task<Status> Acknowledge(std::int64_t message_id);
  // Returns the request ids of the jobs that it acquired.
  Task<Result<std::vector<std::int64_t>>> Acquire(std::vector<std::int64_t> request_ids);

 private:
  struct QueueCall;

  Task<Status> CreateOrRefresh(std::string method, std::string path, Json body);
  Task<Result<Exchange>> CallQueue(const QueueCall& call);
  Task<Result<Exchange>> CallQueueOnce(const QueueCall& call);
  Request QueueRequest(std::string method) const;

  Connection& connection_;
  std::string scale_set_path_;
  std::string session_path_;
  Url queue_;
  std::string queue_token_;
  std::optional<Statistics> statistics_;
};

}  // namespace arcsim::actions
