#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "core/net/http.h"
#include "core/net/real/socket.h"

// HTTP/1.1 as bytes, for the server and the client.
namespace arcsim::net {

inline constexpr std::size_t kMaxHeaderBytes = std::size_t{60} << 10;

// A message's first line and headers.
struct Head {
  std::string method;  // Of a request.
  std::string target;  // Of a request.
  int code = 0;        // Of a response.
  bool before_http11 = false;
  Params headers;
};

// Reads one message from a socket, which must outlive it. A failure that is the message's fault has
// the HTTP status that refuses it; one of the connection has code 0.
class MessageReader {
 public:
  enum class Kind { kRequest, kResponse, kResponseWithoutBody };

  MessageReader(Socket& socket, Kind kind, std::size_t max_body_bytes);
  ~MessageReader();

  Task<Result<Head>> ReadHead(Time deadline = Time::max());
  // After the head: the next part of the body, or "" at its end.
  Task<Result<std::string>> ReadSome(Time deadline = Time::max());
  // After the head: all that is left of the body.
  Task<Result<std::string>> ReadBody(Time deadline = Time::max());

  // After the head: whether the connection may carry another message after this one.
  bool keep_alive() const;

 private:
  class Parser;
  Task<Status> Advance(Time deadline);

  Socket& socket_;
  std::size_t max_body_bytes_;
  std::size_t head_bytes_ = 0;
  std::unique_ptr<Parser> parser_;
};

// The first line, the headers and the empty line. Fails if a part holds a line break.
Result<std::string> FormatHead(std::string_view first_line, const Params& headers);
// As "HTTP/1.1 404 Not Found".
std::string StatusLine(int code);

}  // namespace arcsim::net
