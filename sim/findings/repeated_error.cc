#include "sim/findings/repeated_error.h"

#include <re2/re2.h>

#include "sim/findings/remedies.h"
#include "sim/history/redact.h"

namespace arcsim::sim {

void Occurrences::Add(Time now) {
  if (count++ == 0) first = now;
  last = now;
}

void RepeatedError::Record(Time now, std::string latest_message,
                           std::optional<Explanation> latest_underlying) {
  Add(now);
  message = ShortenError(std::move(latest_message));
  underlying = std::move(latest_underlying);
}

std::string ShortenError(std::string message) {
  if (message.empty()) return message;
  static const RE2 wrapping(
      "Application returned an error: |: unknown error$|"
      "failed to (create actions message session client|do the session request|"
      "create new actions service request|issue update token if needed|issue the request|"
      "get runner registration token on refresh): |"
      R"(request [A-Z]+ http\S+ failed(\([^)]*\))?: |[A-Z][a-z]+ "http[^"]+": )"
      R"(|\?api-version=[\w.-]+|(, )?GitHub\.\w+\.\w+\.WebApi\.?)");
  RE2::GlobalReplace(&message, wrapping, "");
  static const RE2 gap(R"(\n|( :)+ )");
  RE2::GlobalReplace(&message, gap, " ");
  return RedactText(std::move(message));
}

Explanation ExplainError(Cause cause, const RepeatedError& error) {
  if (!error.underlying) return ExplainError(std::move(cause), error.message);
  cause.evidence["error"] = error.message;
  return error.underlying->LeadingTo(std::move(cause));
}

Explanation ExplainError(Cause cause, const std::string& error) {
  cause.evidence["error"] = error;
  const std::optional<CauseCode> behind = CauseBehind(error);
  if (!behind) return {std::move(cause), RemedyFor(error)};
  return Explanation({*behind, cause.object}, RemedyFor(error)).LeadingTo(cause);
}

}  // namespace arcsim::sim
