#include "controller/releases/client_traits.h"

namespace arcsim::releases {

std::span<const Trait<ClientTraits>> ClientTraitTable() {
  static constexpr Trait<ClientTraits> kTable[] = {
      {&ClientTraits::wraps_client_errors,
       {"wrapsClientErrors", Since("0.12.0"),
        "The GitHub client's errors say which of its steps failed."}},
      {&ClientTraits::scaleset_client,
       {"scalesetClient", Since("0.14.0"),
        "The GitHub client is actions/scaleset: its own User-Agent and error texts, and it knows "
        "an "
        "error by its type whatever the status."}},
      {&ClientTraits::serial_github_calls,
       {"serialGitHubCalls", Since("0.14.0"),
        "A GitHub client makes one call at a time, so a slow call holds up all the others."}},
      {&ClientTraits::sixth_sign_in_attempt,
       {"sixthSignInAttempt", Before("0.14.0"),
        "A 401 or 403 on the request for an admin token is tried six times over 31s, not five "
        "times over 15s."}},
      {&ClientTraits::acquisition_renews_sign_in,
       {"acquisitionRenewsSignIn", Since("0.14.0"),
        "Acquiring jobs first renews an expiring admin token, though it does not use it."}},
      {&ClientTraits::client_per_proxy_setting,
       {"clientPerProxySetting", Since("0.14.0"),
        "Turning a scale set's proxy on or off gives the controller a new GitHub client, where it "
        "used to keep the old one until it restarted."}},
  };
  return kTable;
}

}  // namespace arcsim::releases
