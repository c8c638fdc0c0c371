#include "controller/runtime/leader_election.h"

#include <fmt/format.h>

#include "core/runtime/await.h"

namespace arcsim::runtime {
namespace {

constexpr int kLeaseSeconds = 15;
constexpr Duration kRenewDeadline = 10s;
constexpr Duration kRetryPeriod = 2s;
constexpr double kRetryJitter = 1.2;

}  // namespace

LeaderElection::LeaderElection(Process& process, kube::Client& client, kube::Key lease,
                               bool times_out_requests)
    : process_(process),
      client_(client),
      key_(std::move(lease)),
      times_out_requests_(times_out_requests),
      identity_(process.hostname + "_" + process.random.Uuid()) {}

Task<> LeaderElection::Acquire() {
  process_.log.Info(fmt::format("attempting to acquire leader lease {}...", key_.ToString()));
  while (!co_await TryToLead()) {
    const double stretch = 1 + (kRetryJitter * process_.random.Fraction());
    co_await process_.clock.Sleep(FromSeconds(ToSeconds(kRetryPeriod) * stretch));
  }
  process_.log.Info("successfully acquired lease " + key_.ToString());
  co_await RecordLeaderEvent();
}

Task<> LeaderElection::RenewUntilLost() {
  while (co_await WithTimeout(process_.clock, kRenewDeadline, Renew())) {
    co_await process_.clock.Sleep(kRetryPeriod);
  }
  process_.log.Info(
      fmt::format("failed to renew lease {}: context deadline exceeded", key_.ToString()));
}

Task<> LeaderElection::Renew() {
  while (!co_await TryToLead()) co_await process_.clock.Sleep(kRetryPeriod);
}

// The limit is half of the deadline, so that one request that hangs does not cost the Lease.
Task<Result<kube::Object>> LeaderElection::Await(Task<Result<kube::Object>> request) {
  if (!times_out_requests_) co_return co_await request;
  auto reply = co_await WithTimeout(process_.clock, kRenewDeadline / 2, std::move(request));
  if (reply) co_return *std::move(reply);
  co_return Status::Error(
      "net/http: request canceled (Client.Timeout exceeded while awaiting headers)");
}

Task<bool> LeaderElection::TryToLead() {
  if (leading() && lease_is_valid() &&
      co_await WriteLease(client_.Update(kube::kLeases, DesiredLease()),
                          "Failed to update lock optimistically, falling back to slow path")) {
    co_return true;
  }
  const Result<kube::Object> lease = co_await Await(client_.Get(kube::kLeases, key_));
  if (lease.Is(kube::kNotFound)) {
    observed_.reset();
    co_return co_await WriteLease(client_.Create(kube::kLeases, DesiredLease()),
                                  "error initially creating leader election record");
  }
  if (!lease.ok()) {
    process_.log.Error("error retrieving resource lock " + key_.ToString(), lease.status());
    co_return false;
  }
  Observe(*lease);
  const bool held = !Text(lease->spec(), "holderIdentity").empty() && lease_is_valid();
  if (held && !leading()) co_return false;
  co_return co_await WriteLease(client_.Update(kube::kLeases, DesiredLease()),
                                "Failed to update lock");
}

Task<bool> LeaderElection::WriteLease(Task<Result<kube::Object>> write, std::string_view failure) {
  const Result<kube::Object> written = co_await Await(std::move(write));
  if (written.ok()) {
    Observe(*written);
  } else {
    process_.log.Error(failure, written.status());
  }
  co_return written.ok();
}

Task<> LeaderElection::RecordLeaderEvent() {
  const Time now = process_.clock.Now();
  const Json event = {
      {"metadata",
       {{"namespace", key_.ns},
        {"name", fmt::format("{}.{:x}", key_.name, now.time_since_epoch().count())}}},
      {"involvedObject",
       {{"apiVersion", kube::kLeases.api_version()},
        {"kind", kube::kLeases.kind},
        {"namespace", key_.ns},
        {"name", key_.name},
        {"uid", observed_->uid()},
        {"resourceVersion", observed_->resource_version()}}},
      {"type", "Normal"},
      {"reason", "LeaderElection"},
      {"message", identity_ + " became leader"},
      {"source", {{"component", identity_}}},
      {"reportingComponent", identity_},
      {"count", 1},
      {"firstTimestamp", FormatTime(now)},
      {"lastTimestamp", FormatTime(now)}};
  const Result<kube::Object> created = co_await client_.Create(kube::kEvents, event);
  if (!created.ok())
    process_.log.Error("Server rejected event (will not retry!)", created.status());
}

// The Lease with this process as its holder, renewed now.
Json LeaderElection::DesiredLease() const {
  const std::string now = FormatTime(process_.clock.Now(), 6);
  Json lease = observed_ ? observed_->json()
                         : Json{{"metadata", {{"namespace", key_.ns}, {"name", key_.name}}}};
  Json& spec = lease["spec"];
  if (!leading()) {
    spec = {{"holderIdentity", identity_},
            {"leaseDurationSeconds", kLeaseSeconds},
            {"acquireTime", now},
            {"leaseTransitions", observed_ ? Int(spec, "leaseTransitions") + 1 : 0}};
  }
  spec["renewTime"] = now;
  return lease;
}

// A Lease's duration counts from when this process saw it change, not from the holder's renewTime.
void LeaderElection::Observe(const kube::Object& lease) {
  if (!observed_ || observed_->spec() != lease.spec()) observed_at_ = process_.clock.Now();
  observed_ = lease;
}

bool LeaderElection::leading() const {
  return observed_ && Text(observed_->spec(), "holderIdentity") == identity_;
}

bool LeaderElection::lease_is_valid() const {
  const auto seconds = static_cast<double>(Int(observed_->spec(), "leaseDurationSeconds"));
  return process_.clock.Now() < observed_at_ + FromSeconds(seconds);
}

}  // namespace arcsim::runtime
