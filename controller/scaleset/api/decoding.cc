#include "controller/scaleset/api/decoding.h"

#include <fmt/format.h>

#include "controller/scaleset/api/typed.h"
#include "controller/scaleset/api/views.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"

namespace arcsim::scaleset {

class DecodingTransport::Watch final : public Stream {
 public:
  Watch(DecodingTransport& decoder, std::shared_ptr<Stream> events)
      : decoder_(decoder), events_(std::move(events)) {}

  Task<std::optional<Frame>> Next() override {
    if (!events_) co_return std::nullopt;
    std::optional<Frame> frame = co_await events_->Next();
    if (!frame || !frame->object) co_return frame;
    const Status decoded = decoder_.Decode(*frame->object, "");
    if (decoded.ok()) co_return frame;

    events_.reset();
    const std::string cause =
        "unable to decode an event from the watch stream: unable to decode watch event: " +
        decoded.message();
    const std::string message = fmt::format(
        "an error on the server ({}) has prevented the request from succeeding", Quote(cause));
    frame->type = "ERROR";
    frame->object = Share(kube::ToStatusObject(Status(500, "InternalError", message)));
    co_return frame;
  }

 private:
  DecodingTransport& decoder_;
  std::shared_ptr<Stream> events_;
};

Task<Result<Response>> DecodingTransport::Send(Request request) {
  // Built-in kinds have the same types on both sides.
  if (!request.path.starts_with("/apis/actions.github.com/")) {
    return server_.Send(std::move(request));
  }
  return SendAndDecode(std::move(request));
}

Task<Result<Response>> DecodingTransport::SendAndDecode(Request request) {
  const bool reads_reply = request.method != "DELETE";
  Result<Response> reply = co_await server_.Send(std::move(request));
  if (!reads_reply || !reply.ok() || !reply->succeeded()) co_return reply;
  if (reply->stream) reply->stream = std::make_shared<Watch>(*this, std::move(reply->stream));
  ARCSIM_CO_TRY(Decode(reply->json(), ""));
  for (const Json& item : Items(reply->json(), "items")) ARCSIM_CO_TRY(Decode(item, "items."));
  co_return reply;
}

Status DecodingTransport::Decode(const Json& object, std::string_view path) {
  const std::string& kind = Text(object, "kind");
  if (kind == kRunners.kind) return DecodeRunner(object, path);
  return kind == kScaleSets.kind ? DecodeScaleSet(object) : Status();
}

Status DecodingTransport::DecodeRunner(const Json& runner, std::string_view path) const {
  const bool times = settings_.traits.failed_pod_backoff;
  for (const auto& [pod, failure] : Entries(runner, "status", "failures")) {
    if (times ? failure.is_string() : failure.is_boolean()) continue;
    return Status::Error(fmt::format(
        "json: cannot unmarshal {} into Go struct field EphemeralRunnerStatus.{}status.failures of "
        "type {}",
        failure.is_boolean() ? "bool" : failure.type_name(), path, times ? "string" : "bool"));
  }
  return {};
}

Status DecodingTransport::DecodeScaleSet(const Json& scale_set) {
  std::int64_t& decoded = decoded_[Text(scale_set, "metadata", "uid")];
  const std::int64_t generation = Int(scale_set, "metadata", "generation");
  if (decoded != generation) ARCSIM_TRY(TypedScaleSetSpec(At(scale_set, "spec"), settings_));
  decoded = generation;
  return {};
}

}  // namespace arcsim::scaleset
