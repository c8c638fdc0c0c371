#include "sim/findings/trouble.h"

#include <re2/re2.h>

#include "sim/history/redact.h"

namespace arcsim::sim {
namespace {

std::string Condense(std::string message) {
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

}  // namespace

void Trouble::Recur(Time now, std::string latest_message, std::string latest_beneath) {
  if (count++ == 0) first = now;
  last = now;
  message = Condense(std::move(latest_message));
  beneath = Condense(std::move(latest_beneath));
}

}  // namespace arcsim::sim
