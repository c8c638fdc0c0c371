#include "fakes/github/parameters.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/github/runner_protocol.h"

namespace arcsim::github {
namespace {

// How a field of one C++ type is written in a scenario. Read gives nothing for a bad value.
template <class T>
struct Syntax;

template <>
struct Syntax<bool> {
  static constexpr auto kType = ParameterType::kFlag;
  static constexpr std::string_view kExpected = "true or false";
  static std::optional<bool> Read(const Json& value) {
    return value.is_boolean() ? std::optional(value.get<bool>()) : std::nullopt;
  }
};

template <>
struct Syntax<std::int64_t> {
  static constexpr auto kType = ParameterType::kCount;
  static constexpr std::string_view kExpected = "a whole number from 1 to 1000000000";
  static std::optional<std::int64_t> Read(const Json& value) {
    const bool fits = value.is_number_integer() && value >= 1 && value <= 1'000'000'000;
    return fits ? std::optional(AsInt(value)) : std::nullopt;
  }
};

template <>
struct Syntax<Duration> {
  static constexpr auto kType = ParameterType::kDuration;
  static constexpr std::string_view kExpected = "a duration such as 90s";
  static std::optional<Duration> Read(const Json& value) {
    return value == 0 ? Duration() : ParseDuration(AsText(value));
  }
};

template <>
struct Syntax<std::string> {
  static constexpr auto kType = ParameterType::kText;
  static constexpr std::string_view kExpected = "text";
  static std::optional<std::string> Read(const Json& value) {
    return value.is_string() ? std::optional(AsText(value)) : std::nullopt;
  }
};

template <class Item>
struct Syntax<std::vector<Item>> {
  static constexpr bool kOfDurations = std::is_same_v<Item, Duration>;
  static constexpr auto kType =
      kOfDurations ? ParameterType::kDurationList : ParameterType::kTextList;
  static constexpr std::string_view kExpected =
      kOfDurations ? "a list of durations" : "a list of texts";
  static std::optional<std::vector<Item>> Read(const Json& value) {
    if (!value.is_array()) return std::nullopt;
    std::vector<Item> items;
    for (const Json& written : value) {
      std::optional<Item> item = Syntax<Item>::Read(written);
      if (!item) return std::nullopt;
      items.push_back(*std::move(item));
    }
    return items;
  }
};

template <>
struct Syntax<StringMap> {
  static constexpr auto kType = ParameterType::kTextMap;
  static constexpr std::string_view kExpected = "a map of texts";
  static std::optional<StringMap> Read(const Json& value) {
    StringMap map = ToStringMap(value);
    if (!value.is_object() || map.size() != value.size()) return std::nullopt;
    return map;
  }
};

struct Row {
  ParameterInfo info;
  std::string expected;
  // Returns false, and changes nothing, for a bad value.
  std::function<bool(Parameters&, const Json&)> set;
};

// `Written` is the field's type, or what it holds if it is optional.
template <class Written, class Field>
Row WrittenAs(std::string_view name, Field Parameters::* field, std::string_view summary) {
  return {{name, Syntax<Written>::kType, summary},
          std::string(Syntax<Written>::kExpected),
          [field](Parameters& parameters, const Json& value) {
            const std::optional<Written> read = Syntax<Written>::Read(value);
            if (!read) return false;
            const Written& written = *read;
            parameters.*field = written;
            return true;
          }};
}

template <class T>
Row Plain(std::string_view name, T Parameters::* field, std::string_view summary) {
  return WrittenAs<T>(name, field, summary);
}

template <class T>
Row Plain(std::string_view name, std::optional<T> Parameters::* field, std::string_view summary) {
  return WrittenAs<T>(name, field, summary);
}

// A number or duration that a word can switch off.
template <class T>
Row Limit(std::string_view name, std::optional<T> Parameters::* field, std::string_view summary) {
  constexpr bool kTimed = std::is_same_v<T, Duration>;
  const std::string_view word = kTimed ? "never" : "unlimited";
  Row row = Plain(name, field, summary);
  row.info.type = kTimed ? ParameterType::kDurationOrNever : ParameterType::kCountOrUnlimited;
  row.expected += fmt::format(", or {}", word);
  row.set = [field, word, set = row.set](Parameters& parameters, const Json& value) {
    if (AsText(value) != word) return set(parameters, value);
    (parameters.*field).reset();
    return true;
  };
  return row;
}

// `choices` are in the order of the enumeration.
template <class Enum>
Row Choice(std::string_view name, Enum Parameters::* field, const Strings& choices,
           std::string_view summary) {
  return {{name, ParameterType::kChoice, summary, choices},
          "one of " + Join(choices, ", "),
          [field, choices](Parameters& parameters, const Json& value) {
            const auto choice = std::ranges::find(choices, AsText(value));
            if (choice == choices.end()) return false;
            parameters.*field = static_cast<Enum>(choice - choices.begin());
            return true;
          }};
}

// Narrows what a row takes.
Row Requiring(Row row, std::string expected, bool (*allowed)(const Json&)) {
  row.expected = std::move(expected);
  row.set = [allowed, set = row.set](Parameters& parameters, const Json& value) {
    return allowed(value) && set(parameters, value);
  };
  return row;
}

bool IsAtLeastASecond(const Json& value) { return ParseDuration(AsText(value)) >= 1s; }
bool IsVersion(const Json& value) { return ParseRunnerVersion(AsText(value)).has_value(); }

std::vector<Row> MakeRows() {
  using P = Parameters;
  const Strings picks = {"oldest", "newest", "random"};
  return {
      Choice("flow", &P::flow, {"assign", "acquire"},
             "Whether a job is assigned to a scale set outright, or offered until it is acquired."),
      Plain("limitToCapacity", &P::limit_to_capacity,
            "A scale set gets no more jobs than the maxRunners that its listener last sent."),
      Choice("scaleSetChoice", &P::scale_set_choice, picks,
             "Which of several matching scale sets with room gets a job."),
      Choice("runnerChoice", &P::runner_choice, picks, "Which of several idle runners gets a job."),
      Limit("assignmentTimeout", &P::assignment_timeout,
            "How long a scale set may hold a job without starting it."),
      Plain("requeueDelays", &P::requeue_delays,
            "The wait after each assignmentTimeout. A job that runs out of them is canceled."),
      Limit("queueTimeout", &P::queue_timeout, "How long a job may wait in all before it fails."),
      Limit("jobTimeout", &P::job_timeout, "How long a job may run before it fails."),
      Limit("pickupTimeout", &P::pickup_timeout,
            "How long a runner has to pick up a job before that is queued again."),
      Plain("zeroRequestIds", &P::zero_request_ids,
            "Messages about an assigned job give 0 as its runnerRequestId."),
      Plain("omitAssignTimes", &P::omit_assign_times,
            "Messages about a job leave out its scaleSetAssignTime."),
      Plain("cancelTimeout", &P::cancel_timeout,
            "How long a runner that does not answer a cancellation stays busy."),
      Plain("successResult", &P::success_result,
            "The result that messages give a job that passed."),
      Plain("failureResult", &P::failure_result,
            "The result that messages give a job that failed."),

      Plain("runnerGroups", &P::runner_groups,
            "The groups that exist beside Default. If not given, every group does."),
      Plain("extraLabels", &P::extra_labels,
            "A scale set keeps labels other than its name. Older Enterprise Servers drop them."),
      Plain("refuseDuplicateScaleSets", &P::refuse_duplicate_scale_sets,
            "Creating a scale set that exists gets 409, not the one that exists."),
      Plain("refuseDeletingUsedScaleSets", &P::refuse_deleting_used_scale_sets,
            "Deleting a scale set that has runners or a session gets 400."),

      Plain("sessionTimeout", &P::session_timeout,
            "How long after its last poll a session still makes a second one get 409."),
      Requiring(Plain("pollTimeout", &P::poll_timeout, "How long a poll waits for a message."),
                "a duration of 1s or more", IsAtLeastASecond),
      Plain("firstMessageId", &P::first_message_id, "Where each scale set's message ids start."),
      Plain("batchSize", &P::batch_size, "The most job messages in one reply."),
      Plain("batchWindow", &P::batch_window, "How long a job message waits for others to join it."),
      Plain("statisticsMessages", &P::statistics_messages,
            "A change in the statistics alone sends a message."),
      Plain("messagesOutliveSession", &P::messages_outlive_session,
            "A new session gets the last one's unacknowledged messages, and carries on its ids."),
      Plain("lastMessageIdHides", &P::last_message_id_hides,
            "An unacknowledged message is not sent again to a poll that says it has seen it."),
      Plain("refuseUnknownAcknowledgements", &P::refuse_unknown_acknowledgements,
            "Acknowledging an unknown message gets 404, not 204."),

      Plain("lostRunnerTimeout", &P::lost_runner_timeout,
            "How long a runner that went silent stays busy before its job fails."),
      Plain("runnerSessionTimeout", &P::runner_session_timeout,
            "How long a runner that has hung still counts as online."),
      Limit("registrationLimit", &P::registration_limit,
            "How many runners may register in 5 minutes in one scope, before they get 429."),
      Limit("runnerGroupLimit", &P::runner_group_limit, "How many runners a group may hold."),
      Limit("runnerNameLimit", &P::runner_name_limit, "How long a runner's name may be."),
      Limit("idleRunnerTimeout", &P::idle_runner_timeout,
            "How long a runner may be idle before its registration is dropped without telling it."),
      Limit("offlineRunnerTimeout", &P::offline_runner_timeout,
            "How long a runner may be offline before its registration is dropped."),
      Plain(
          "runnerConflictTimeout", &P::runner_conflict_timeout,
          "How long a runner whose credentials are in use or spent keeps trying before it exits."),
      Plain("reusableJitConfig", &P::reusable_jit_config,
            "A second pod can use a JIT config, so long as the first took no job."),
      Plain("registeredBeforeConnecting", &P::registered_before_connecting,
            "The statistics count offline runners as registered."),
      Plain("refuseRemovingUnknownRunners", &P::refuse_removing_unknown_runners,
            "Removing a scale set's runner that is already gone gets 404, not 204."),
      Requiring(Plain("minimumRunnerVersion", &P::minimum_runner_version,
                      "A scale set's runners are turned away if their image's tag is older."),
                "a version such as 2.330.0", IsVersion),

      Plain("adminTokenLifetime", &P::admin_token_lifetime,
            "How long a token for the scale-set service lasts."),
      Plain("queueTokenLifetime", &P::queue_token_lifetime,
            "How long a token for a message queue lasts."),
      Limit("hourlyApiAllowance", &P::hourly_api_allowance,
            "How many REST calls one token or App may make in an hour before it gets 403."),
      Plain("validTokens", &P::valid_tokens,
            "The personal access tokens that exist. If not given, every token does."),
      Plain("tokenScopes", &P::token_scopes,
            "Limits a token, or an App by its id, to one ORG, OWNER/REPO or enterprises/NAME."),
      Plain("checkAppJwt", &P::check_app_jwt,
            "An App's JWT must be RS256, name an issuer and be current."),
      Plain("vaultSecrets", &P::vault_secrets,
            "What Azure Key Vaults hold, by name. If not given, every name holds a token."),
  };
}

const std::vector<Row>& Rows() {
  static const std::vector<Row> rows = MakeRows();
  return rows;
}

}  // namespace

std::span<const ParameterInfo> ParameterTable() {
  static const std::vector<ParameterInfo> table = [] {
    std::vector<ParameterInfo> infos;
    for (const Row& row : Rows()) infos.push_back(row.info);
    return infos;
  }();
  return table;
}

Status SetParameter(Parameters& parameters, std::string_view name, const Json& value) {
  Strings names;
  for (const Row& row : Rows()) {
    if (row.info.name != name) {
      names.emplace_back(row.info.name);
      continue;
    }
    if (row.set(parameters, value)) return {};
    return Status::Error(fmt::format("{} must be {}, not {}", name, row.expected, Dump(value)));
  }
  return Status::Error(
      fmt::format("unknown github parameter {}{}", Quote(name), Suggestion(name, names)));
}

}  // namespace arcsim::github
