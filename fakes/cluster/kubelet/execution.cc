#include "fakes/cluster/kubelet/execution.h"

namespace arcsim::cluster {
namespace {

// With no command, the image's own is taken to be named after it.
Strings CommandLine(Launch& launch) {
  Strings argv = std::move(launch.command);
  if (argv.empty()) {
    const std::string name = launch.image.substr(launch.image.rfind('/') + 1);
    argv.push_back(name.substr(0, name.find_first_of(":@")));
  }
  argv.insert(argv.end(), launch.args.begin(), launch.args.end());
  return argv;
}

}  // namespace

class Execution::GatedStream final : public Stream {
 public:
  GatedStream(const Execution& reader, std::shared_ptr<Stream> inner)
      : reader_(reader), inner_(std::move(inner)) {}

  Task<std::optional<Frame>> Next() override {
    std::optional<Frame> frame = co_await inner_->Next();
    if (reader_.hung_) co_await std::suspend_always();
    co_return frame;
  }

 private:
  const Execution& reader_;
  std::shared_ptr<Stream> inner_;
};

Execution::Execution(Sandbox& sandbox, Program program, Launch launch, StringMap files, Hooks hooks)
    : sandbox_(sandbox),
      program_(std::move(program)),
      hooks_(std::move(hooks)),
      stop_(sandbox.machine.deps.clock),
      process_{.clock = stop_.clock(),
               .random = sandbox.machine.random.Fork(),
               .log = Log([this](LogLevel level, std::string message) {
                 if (!hung_) hooks_.write(level, std::move(message));
               }),
               .network = *this,
               .stop = stop_,
               .hostname = sandbox.hostname(),
               .argv = CommandLine(launch),
               .env = std::move(launch.env),
               .files = std::move(files),
               .serve = std::bind_front(&Execution::Serve, this)},
      task_(stop_.clock()) {
  task_.Spawn(Run());
}

Execution::~Execution() {
  // Drops what the program logs while it is being destroyed, and closes its ports first, since
  // their handlers use its memory.
  hung_ = true;
  for (const auto& port : ports_) {
    if (const auto open = port.lock()) open->Close();
  }
}

void Execution::Interrupt() {
  if (!hung_) stop_.Set();
}

void Execution::Hang() {
  hung_ = true;
  if (process_.on_hang) process_.on_hang();
  for (const auto& port : ports_) {
    if (const auto open = port.lock()) open->Freeze();
  }
  for (const auto& stream : streams_) {
    if (const auto open = stream.lock()) open->OnReaderHung();
  }
}

Task<> Execution::Run() {
  const int exit_code = co_await program_(process_);
  if (!hung_) hooks_.exit(exit_code);
}

Task<Result<Response>> Execution::Send(Request request) {
  if (hung_) co_await std::suspend_always();
  request.pod = sandbox_.pod.name();
  Result<Response> reply = co_await sandbox_.machine.deps.outbound.Send(std::move(request));
  if (reply.ok() && reply->stream != nullptr) {
    if (hung_) reply->stream->OnReaderHung();
    std::erase_if(streams_, [](const auto& stream) { return stream.expired(); });
    streams_.push_back(reply->stream);
    reply->stream = std::make_shared<GatedStream>(*this, std::move(reply->stream));
  }
  if (hung_) co_await std::suspend_always();
  co_return reply;
}

Result<OpenPort> Execution::Serve(Endpoint endpoint) {
  ARCSIM_ASSIGN(auto port, sandbox_.machine.deps.network.Listen(
                               sandbox_.ip, {sandbox_.pod.key(), std::move(endpoint)}));
  if (hung_) port->Freeze();
  ports_.push_back(port);
  return OpenPort(std::move(port));
}

}  // namespace arcsim::cluster
