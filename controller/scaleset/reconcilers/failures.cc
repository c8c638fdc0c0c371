#include "controller/scaleset/reconcilers/failures.h"

#include "controller/github/rate_limit.h"
#include "core/base/text.h"

namespace arcsim::scaleset {

void Failures::Add(const Status& status) {
  if (!status.ok()) messages_.push_back(status.message());
  if (actions::CooldownOf(status) > actions::CooldownOf(rate_limit_)) rate_limit_ = status;
}

Status Failures::status() const {
  if (messages_.empty()) return {};
  std::string message = Join(messages_, separator_);
  if (rate_limit_.ok()) return Status::Error(std::move(message));
  return {rate_limit_.code(), rate_limit_.reason(), std::move(message), rate_limit_.details()};
}

}  // namespace arcsim::scaleset
