#include "core/net/real/http_wire.h"

#include <variant>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::net {
namespace {

namespace http = boost::beast::http;
using RequestParser = http::request_parser<http::string_body>;
using ResponseParser = http::response_parser<http::string_body>;

Status HeadersTooLarge() {
  return {431, "BadRequest", fmt::format("headers too large: limit is {}", kMaxHeaderBytes)};
}

Status Malformed(std::string_view cause) {
  return {400, "BadRequest", fmt::format("malformed HTTP message: {}", cause)};
}

void ReadFirstLine(const RequestParser& parser, Head& head) {
  head.method = std::string(parser.get().method_string());
  head.target = std::string(parser.get().target());
}

void ReadFirstLine(const ResponseParser& parser, Head& head) {
  head.code = static_cast<int>(parser.get().result_int());
}

bool HasLineBreak(std::string_view text) {
  return text.find_first_of("\r\n") != std::string_view::npos;
}

}  // namespace

// Beast's parser of either kind.
class MessageReader::Parser {
 public:
  explicit Parser(Kind kind) {
    if (kind == Kind::kRequest) return;
    either_.emplace<ResponseParser>().skip(kind == Kind::kResponseWithoutBody);
  }

  template <class Function>
  auto With(Function function) {
    return std::visit(function, either_);
  }

  bool has_head() {
    return With([](auto& parser) { return parser.is_header_done(); });
  }
  bool done() {
    return With([](auto& parser) { return parser.is_done(); });
  }
  std::string TakeBody() {
    return With([](auto& parser) { return std::exchange(parser.get().body(), {}); });
  }

 private:
  std::variant<RequestParser, ResponseParser> either_;
};

MessageReader::MessageReader(Socket& socket, Kind kind, std::size_t max_body_bytes)
    : socket_(socket), max_body_bytes_(max_body_bytes), parser_(std::make_unique<Parser>(kind)) {
  parser_->With([&](auto& parser) {
    parser.header_limit(kMaxHeaderBytes);
    parser.body_limit(max_body_bytes);
  });
}

MessageReader::~MessageReader() = default;

bool MessageReader::keep_alive() const {
  return parser_->With([](auto& parser) { return parser.keep_alive(); });
}

// Parses some of the input, or else waits for more.
Task<Status> MessageReader::Advance(Time deadline) {
  std::string& input = socket_.input();
  boost::system::error_code error = http::error::need_more;
  if (!input.empty()) {
    const bool in_head = !parser_->has_head();
    const std::size_t used = parser_->With([&](auto& parser) {
      return parser.put(boost::asio::const_buffer(input.data(), input.size()), error);
    });
    input.erase(0, used);
    if (in_head) head_bytes_ += used;
  }
  // Beast's own limit counts neither headers that trickle in, nor a chunk's line, nor trailers.
  if (error == http::error::header_limit || head_bytes_ > kMaxHeaderBytes ||
      (error == http::error::need_more && input.size() > kMaxHeaderBytes)) {
    co_return HeadersTooLarge();
  }
  if (error == http::error::body_limit) {
    co_return Status(413, "RequestEntityTooLarge",
                     fmt::format("Request entity too large: limit is {}", max_body_bytes_));
  }
  if (error != http::error::need_more) co_return error ? Malformed(error.message()) : Status();

  const Status received = co_await socket_.Receive(deadline);
  if (!received.Is(kEndOfInput) || !parser_->has_head()) co_return received;
  error = {};
  parser_->With([&](auto& parser) { parser.put_eof(error); });
  co_return error ? Status::Error("unexpected EOF") : Status();
}

Task<Result<Head>> MessageReader::ReadHead(Time deadline) {
  while (!parser_->has_head()) ARCSIM_CO_TRY(co_await Advance(deadline));
  Head head;
  const bool chunked = parser_->With([&](auto& parser) {
    ReadFirstLine(parser, head);
    head.before_http11 = parser.get().version() < 11;
    for (const auto& field : parser.get()) {
      head.headers.Add(Lower(std::string(field.name_string())), std::string(field.value()));
    }
    return parser.chunked();
  });
  // Its body would be taken for the next message.
  if (!chunked && head.headers.Has("transfer-encoding")) {
    co_return Malformed("unsupported transfer encoding");
  }
  co_return head;
}

Task<Result<std::string>> MessageReader::ReadSome(Time deadline) {
  while (true) {
    std::string part = parser_->TakeBody();
    if (!part.empty() || parser_->done()) co_return part;
    ARCSIM_CO_TRY(co_await Advance(deadline));
  }
}

Task<Result<std::string>> MessageReader::ReadBody(Time deadline) {
  while (!parser_->done()) ARCSIM_CO_TRY(co_await Advance(deadline));
  co_return parser_->TakeBody();
}

Result<std::string> FormatHead(std::string_view first_line, const Params& headers) {
  if (HasLineBreak(first_line)) return Status::Error("invalid request line " + Quote(first_line));
  std::string text = fmt::format("{}\r\n", first_line);
  for (const auto& [name, value] : headers) {
    if (HasLineBreak(name) || HasLineBreak(value)) {
      return Status::Error("invalid header field value for " + Quote(name));
    }
    fmt::format_to(std::back_inserter(text), "{}: {}\r\n", name, value);
  }
  return text + "\r\n";
}

std::string StatusLine(int code) {
  const auto status = http::int_to_status(static_cast<unsigned>(code));
  return fmt::format("HTTP/1.1 {} {}", code, std::string(http::obsolete_reason(status)));
}

}  // namespace arcsim::net
