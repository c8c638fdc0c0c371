#pragma once

#include <span>

#include "controller/releases/release.h"

namespace arcsim::releases {

// How releases differ in the GitHub client. The table says what each field means.
struct ClientTraits {
  bool wraps_client_errors = false;
  bool scaleset_client = false;
  bool serial_github_calls = false;
  bool sixth_sign_in_attempt = false;
  bool acquisition_renews_sign_in = false;
  bool client_per_proxy_setting = false;
  bool errors_carry_request_ids = false;
  bool reports_max_capacity = false;
  bool refreshes_session_to_acknowledge = false;
  bool checks_app_token_status = false;
  bool retries_invalid_header = false;
  bool four_sign_in_attempts = false;
  bool bounded_github_calls = false;
  bool honours_rate_limits = false;
  bool jitters_retries = false;
  bool short_poll_timeout = false;
};

std::span<const Trait<ClientTraits>> ClientTraitTable();

inline ClientTraits ClientTraitsOf(const Release& release) {
  return Resolve(ClientTraitTable(), release);
}

}  // namespace arcsim::releases
