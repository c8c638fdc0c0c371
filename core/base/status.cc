#include "core/base/status.h"

#include <atomic>

#include <fmt/format.h>

namespace arcsim {

struct Status::Failure {
  int code = 0;
  std::string reason;
  std::string message;
  SharedJson details = Share(nullptr);
  std::atomic<std::uint32_t> owners{1};
};

Status::Status(int code, std::string reason, std::string message, Json details)
    : failure_(
          new Failure{code, std::move(reason), std::move(message), Share(std::move(details))}) {}

Status::Failure* Status::AddReference() const {
  ++failure_->owners;
  return failure_;
}

void Status::Release() noexcept {
  if (--failure_->owners == 0) delete failure_;
}

Status Status::Error(std::string message) { return {0, "", std::move(message)}; }

const Status::Failure& Status::failure() const {
  static const Failure none;
  return ok() ? none : *failure_;
}

int Status::code() const { return failure().code; }
const std::string& Status::reason() const { return failure().reason; }
const std::string& Status::message() const { return failure().message; }
const Json& Status::details() const { return *failure().details; }

Status Status::WithContext(std::string_view context) const {
  if (ok()) return {};
  return {code(), reason(), fmt::format("{}: {}", context, message()), details()};
}

}  // namespace arcsim
