#include "core/base/text.h"
#include "core/net/url.h"
#include "core/runtime/await.h"
#include "fakes/apiserver/api_server.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {
namespace {

constexpr int kFramesRead = 5;

// Removes and gives what comes before the separator.
std::string_view TakeUntil(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

std::optional<Request> ReadRequest(std::string_view text) {
  Request request{.method = std::string(TakeUntil(text, " "))};
  std::optional<Url> target = ParseUrl(TakeUntil(text, "\n"));
  if (!target) return std::nullopt;
  request.path = std::move(target->path);
  request.query = std::move(target->query);
  while (text.starts_with('@')) {
    std::string_view line = TakeUntil(text, "\n").substr(1);
    std::string name = Lower(TakeUntil(line, ": "));
    request.headers.Add(std::move(name), std::string(line));
  }
  request.text = text;
  return request;
}

// Watches stay open while later requests are made, and are read at the end.
Task<bool> Converse(Clock& clock, apiserver::ApiServer& server, std::string_view input) {
  const std::string token = server.IssueToken("admin", {"system:masters"});
  std::vector<std::shared_ptr<Stream>> streams;
  bool all_succeeded = true;
  while (!input.empty()) {
    std::optional<Request> request = ReadRequest(TakeUntil(input, "\n\n"));
    if (!request) co_return false;
    request->headers.Add("authorization", "Bearer " + token);
    server.Describe(*request);
    const Result<Response> response = co_await server.Send(*std::move(request));
    ARCSIM_CHECK(response.ok() && response->code >= 200 && response->code < 600);
    all_succeeded = all_succeeded && response->succeeded();
    if (response->stream) streams.push_back(response->stream);
    co_await clock.Sleep(1ms);
  }
  for (const std::shared_ptr<Stream>& stream : streams) {
    for (int i = 0; i < kFramesRead; ++i) co_await WithTimeout(clock, 1min, stream->Next());
  }
  co_return all_succeeded;
}

}  // namespace

bool FuzzRouter(std::string_view input) {
  VirtualClock clock;
  Trace trace(clock);
  apiserver::ApiServer server(clock, Random(1), trace,
                              {.bookkeeping = apiserver::Bookkeeping::kFull});
  return RunToCompletion(clock, Converse(clock, server, input));
}

}  // namespace arcsim::fuzz
