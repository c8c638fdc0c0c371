#include "controller/github/rate_limit.h"

#include <fmt/format.h>

#include "controller/github/errors.h"
#include "controller/github/exchange.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

constexpr Duration kDefaultCooldown = 60s;

// Reads the form "Fri, 31 Dec 1999 23:59:59 GMT".
std::optional<Time> ParseHttpDate(std::string_view text) {
  constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
  const Strings parts = Split(text, ' ');
  if (parts.size() != 6 || !Contains(kMonths, parts[2])) return std::nullopt;
  return ParseTime(
      fmt::format("{}-{:02}-{}T{}Z", parts[3], kMonths.find(parts[2]) / 3 + 1, parts[1], parts[4]));
}

Duration UntilReset(const Response& reply, Time now) {
  const std::int64_t reset = ParseInt(reply.headers.Get("x-ratelimit-reset")).value_or(0);
  return FromSeconds(static_cast<double>(std::max<std::int64_t>(reset - UnixSeconds(now), 0)));
}

}  // namespace

std::optional<Duration> RetryAfterOf(const Response& reply, Time now) {
  const std::string& asked = reply.headers.Get("retry-after");
  if (const auto seconds = ParseInt(asked); seconds && *seconds >= 0) {
    return FromSeconds(static_cast<double>(*seconds));
  }
  if (const auto date = ParseHttpDate(asked)) return std::max(*date, now) - now;
  return std::nullopt;
}

Status MarkIfRateLimited(const Status& failure, const Response& reply, Time now) {
  const std::optional<Duration> asked = RetryAfterOf(reply, now);
  const bool spent = reply.headers.Get("x-ratelimit-remaining") == "0";
  const bool refused = reply.code == 403 &&
                       (asked || spent || Contains(Lower(BodyText(reply)), "secondary rate limit"));
  if (reply.code != 429 && !refused) return failure;

  const Duration wait = asked.value_or(spent ? UntilReset(reply, now) : 0s);
  const std::string hint = wait > 0s ? fmt::format(" (retry after {})", FormatDuration(wait)) : "";
  return {reply.code, std::string(kRateLimited),
          fmt::format("rate limited{}: {}", hint, failure.message()),
          wait > 0s ? Json(ToSeconds(wait)) : Json()};
}

Duration CooldownOf(const Status& failure) {
  if (!failure.Is(kRateLimited)) return 0s;
  return failure.details().is_number() ? FromSeconds(failure.details().get<double>())
                                       : kDefaultCooldown;
}

}  // namespace arcsim::actions
