#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/base/time.h"

namespace arcsim::github {

enum class Flow { kAssign, kAcquire };
enum class Pick { kOldest, kNewest, kRandom };

// What is assumed about GitHub's closed service. ParameterTable() says what each field means. An
// empty optional is "never" or "unlimited". GitHub's published limits are off here, and scenario
// format 2 turns them on.
struct Parameters {
  // Jobs.
  Flow flow = Flow::kAssign;
  bool limit_to_capacity = true;
  Pick scale_set_choice = Pick::kOldest;
  Pick runner_choice = Pick::kOldest;
  std::optional<Duration> assignment_timeout;
  std::vector<Duration> requeue_delays = {0s, 0s, 0s};
  std::optional<Duration> queue_timeout;
  Duration cancel_timeout = 5min;
  std::string success_result = "succeeded";
  std::string failure_result = "failed";

  // Scale sets.
  std::optional<Strings> runner_groups;
  bool extra_labels = true;
  bool refuse_duplicate_scale_sets = true;
  bool refuse_deleting_used_scale_sets = false;

  // Sessions and messages.
  Duration session_timeout = 2min;
  Duration poll_timeout = 50s;
  std::int64_t first_message_id = 1;
  std::int64_t batch_size = 50;
  Duration batch_window{};
  bool statistics_messages = false;
  bool messages_outlive_session = true;
  bool last_message_id_hides = true;
  bool refuse_unknown_acknowledgements = false;

  // Runners.
  Duration lost_runner_timeout = 10min;
  std::optional<Duration> idle_runner_timeout;
  std::optional<Duration> offline_runner_timeout;
  Duration runner_conflict_timeout = 64min;
  bool reusable_jit_config = true;
  bool registered_before_connecting = true;
  bool refuse_removing_unknown_runners = false;
  std::string minimum_runner_version;

  // Credentials.
  Duration admin_token_lifetime = 1h;
  Duration queue_token_lifetime = 1h;
  std::optional<std::int64_t> hourly_api_allowance;
  std::optional<Strings> valid_tokens;
  StringMap token_scopes;
  bool check_app_jwt = false;
  std::optional<StringMap> vault_secrets;

  // Published limits, beside the queue's and an offline runner's above.
  std::optional<Duration> job_timeout;
  std::optional<Duration> pickup_timeout;
  std::optional<std::int64_t> registration_limit;
  std::optional<std::int64_t> runner_group_limit;
  std::optional<std::int64_t> runner_name_limit;

  Duration runner_session_timeout = 2min;
  bool zero_request_ids = false;
  bool omit_assign_times = false;
};

// The time over which Parameters::registration_limit counts.
inline constexpr Duration kRegistrationWindow = 5min;

enum class ParameterType {
  kFlag,
  kCount,             // A whole number above 0.
  kCountOrUnlimited,  // Or the word "unlimited".
  kDuration,
  kDurationOrNever,  // Or the word "never".
  kDurationList,
  kChoice,  // One of `choices`.
  kText,
  kTextList,
  kTextMap,
};

struct ParameterInfo {
  std::string_view name;  // As written under `github` in a scenario.
  ParameterType type;
  std::string_view summary;
  Strings choices;
};

std::span<const ParameterInfo> ParameterTable();

// The failure's message names the parameter and says what it takes, or what name was meant.
Status SetParameter(Parameters& parameters, std::string_view name, const Json& value);

}  // namespace arcsim::github
