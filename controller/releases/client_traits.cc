#include "controller/releases/client_traits.h"

namespace arcsim::releases {

std::span<const Trait<ClientTraits>> ClientTraitTable() {
  static constexpr Trait<ClientTraits> kTable[] = {
      {&ClientTraits::wraps_client_errors,
       {"wrapsClientErrors", Since("0.12.0", 4032),
        "The GitHub client's errors say which of its steps failed."}},
      {&ClientTraits::scaleset_client,
       {"scalesetClient", Since("0.14.0", 4390),
        "The GitHub client is actions/scaleset: its own User-Agent and error texts, and it knows "
        "an error by its type whatever the status."}},
      {&ClientTraits::serial_github_calls,
       {"serialGitHubCalls", Between({"0.14.0", 4390}, {"0.15.1", 4726}),
        "A GitHub client makes one call at a time, so a slow call holds up all the others."}},
      {&ClientTraits::sixth_sign_in_attempt,
       {"sixthSignInAttempt", Between({"0.10.0", 3724}, {"0.14.0", 4390}),
        "A 401 or 403 on the request for an admin token is tried six times over 31s, not five "
        "times over 15s."}},
      {&ClientTraits::acquisition_renews_sign_in,
       {"acquisitionRenewsSignIn", Since("0.14.1", 4447),
        "Acquiring jobs first renews an expiring admin token, though it does not use it."}},
      {&ClientTraits::client_per_proxy_setting,
       {"clientPerProxySetting", Since("0.14.0", 4390),
        "Turning a scale set's proxy on or off gives the controller a new GitHub client, where it "
        "used to keep the old one until it restarted."}},
      {&ClientTraits::errors_carry_request_ids,
       {"errorsCarryRequestIds", Since("0.9.1", 3430),
        "The GitHub client's errors give the status code and the request's id in a fixed form."}},
      {&ClientTraits::reports_max_capacity,
       {"reportsMaxCapacity", Since("0.9.1", 3431),
        "Each poll tells GitHub maxRunners, so that it assigns no more jobs than that."}},
      {&ClientTraits::refreshes_session_to_acknowledge,
       {"refreshesSessionToAcknowledge", Since("0.9.2", 3529),
        "A queue token that expires before a message is acknowledged is renewed, instead of ending "
        "the listener."}},
      {&ClientTraits::checks_app_token_status,
       {"checksAppTokenStatus", Since("0.9.3", 3568),
        "A refusal of a GitHub App's token is reported, instead of being read as an empty token."}},
      {&ClientTraits::retries_invalid_header,
       {"retriesInvalidHeader", Before("0.9.3", 3623),
        "A request with an invalid header, such as a token that ends in a newline, is tried five "
        "times."}},
      {&ClientTraits::four_sign_in_attempts,
       {"fourSignInAttempts", Before("0.10.0", 3724),
        "A 401 or 403 on the request for an admin token is tried four times over 4.5s."}},
      {&ClientTraits::bounded_github_calls,
       {"boundedGitHubCalls", Since("0.15.1", 4726),
        "Each of the controller's GitHub calls gets one attempt, 10 s and a client to itself."}},
      {&ClientTraits::honours_rate_limits,
       {"honoursRateLimits", Since("0.15.1", 4726),
        "A reconcile that GitHub rate-limits is tried again when GitHub says, or after 60 s."}},
      {&ClientTraits::jitters_retries,
       {"jittersRetries", Since("0.15.1", 4726),
        "The waits between attempts gain up to half as much again at random, and the last reply is "
        "reported instead of 'giving up'."}},
      {&ClientTraits::short_poll_timeout,
       {"shortPollTimeout", Since("0.15.1", 4726),
        "An unanswered poll is given up after 2 minutes, instead of 5."}},
  };
  return kTable;
}

}  // namespace arcsim::releases
