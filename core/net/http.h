#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/base/time.h"
#include "core/runtime/task.h"

namespace arcsim {

// Query parameters or headers, in order; a name may repeat. Header names are in lower case.
class Params {
 public:
  using Entry = std::pair<std::string, std::string>;

  Params() = default;
  Params(std::initializer_list<Entry> entries)
      : entries_(std::make_shared<std::vector<Entry>>(entries)) {}

  bool Has(std::string_view name) const;
  // The first value, or "".
  const std::string& Get(std::string_view name) const;
  Strings GetAll(std::string_view name) const;
  void Add(std::string name, std::string value);
  // Replaces any values that the name had.
  void Set(std::string name, std::string value);

  bool empty() const { return !entries_ || entries_->empty(); }
  auto begin() const { return entries_ ? entries_->cbegin() : Iterator(); }
  auto end() const { return entries_ ? entries_->cend() : Iterator(); }

 private:
  using Iterator = std::vector<Entry>::const_iterator;

  std::vector<Entry>& Write();

  // Copies share them until one is changed, since a client sends the same headers every time.
  std::shared_ptr<std::vector<Entry>> entries_;
};

// A client's proxy and TLS settings.
struct Dialing {
  std::string proxy;     // A URL, or empty to connect directly.
  std::string root_cas;  // PEM certificates to trust, beside the system's.
};

// A body is JSON in `body`, or bytes in `text`, or absent. In one process nothing is serialised;
// from a socket, a request's body is always `text`. Servers read either with JsonBody.
struct Request {
  std::string method;
  std::string origin;  // scheme://host[:port]
  std::string path;    // Not escaped.
  Params query;
  Params headers;
  SharedJson body;
  std::string text;
  std::shared_ptr<const Dialing> dialing;
  std::string pod;  // The pod that sent it. The network fills this in.
};

// One part of a streamed reply: a watch event's type and object, or else some text.
struct Frame {
  std::string type;
  SharedJson object;
  std::string text;
  Time sent;
};

// The body of a streamed reply, for one reader. Destroying it closes the connection.
class Stream {
 public:
  virtual ~Stream() = default;
  // Gives nothing once the stream has ended.
  virtual Task<std::optional<Frame>> Next() = 0;
  // Says that the reader has hung. The connection stays open, but a server that expects signs of
  // life will get no more.
  virtual void OnReaderHung() {}
};

struct Response {
  int code = 200;
  Params headers;
  SharedJson body;
  std::string text;
  std::shared_ptr<Stream> stream;

  bool succeeded() const { return code >= 200 && code < 300; }
  // The JSON body, or null.
  const Json& json() const;
};

// Carries a request and brings back the reply. A server is a Transport too, so delays, faults and
// the trace are wrappers. Cancelling the task hangs up.
class Transport {
 public:
  virtual ~Transport() = default;
  // Fails only if no reply came; a refusal is a Response.
  virtual Task<Result<Response>> Send(Request request) = 0;
};

// The request's JSON, parsed if it came as text. No body at all gives JSON null.
Result<SharedJson> JsonBody(const Request& request);
// The token after "Bearer " in the Authorization header, or "".
std::string_view BearerToken(const Request& request);

}  // namespace arcsim
