#include "sim/faults/fault.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/faults/fault_kinds.h"

namespace arcsim::sim {
namespace {

constexpr std::int64_t kMostTriggers = 1'000'000'000;

bool Takes(const FaultKind& kind, const std::string& key) {
  return std::ranges::count(NamesOf(kind.AllKeys()), key) > 0;
}

// The values of `do` with which a fault that has `main_key` takes `key`. A kind of fault that has
// no `do` counts as "".
Strings ActionsThatTake(const std::string& main_key, const std::string& key) {
  Strings actions;
  for (const FaultKind& kind : FaultKinds()) {
    if (kind.key.name == main_key && Takes(kind, key)) actions.push_back(kind.action);
  }
  return actions;
}

// Checks the fault's keys, and gives its row of the table.
const FaultKind& ReadFaultKind(const Node& node) {
  Strings main_keys;
  Strings every_key;
  for (const FaultKind& kind : FaultKinds()) {
    if (std::ranges::count(main_keys, kind.key.name) == 0) main_keys.push_back(kind.key.name);
    std::ranges::copy(NamesOf(kind.AllKeys()), std::back_inserter(every_key));
  }
  node.AllowOnly(every_key);
  const std::string main_key = node.RequireOneOf(main_keys).key();
  for (const Node& entry : node.Entries()) {
    if (!ActionsThatTake(main_key, entry.key()).empty()) continue;
    entry.Fail(fmt::format("`{}` does not apply to a `{}` fault", entry.key(), main_key));
  }
  if (const Strings actions = ActionsThatTake(main_key, "do"); !actions.empty()) {
    const std::string singular = main_key.substr(0, main_key.find_last_not_of('s') + 1);
    node.Require("do").ToChoice(actions, singular + " fault");
  }
  const FaultKind& kind = *FindFaultKind(node.json());
  for (const Node& entry : node.Entries()) {
    if (Takes(kind, entry.key())) continue;
    entry.Fail(fmt::format("`{}` is for `do: {}`", entry.key(),
                           Join(ActionsThatTake(main_key, entry.key()), "` or `do: ")));
  }
  return kind;
}

}  // namespace

Fault Fault::Parse(const Node& node, const Strings& saved) {
  const FaultKind& kind = ReadFaultKind(node);
  Fault fault{.effect = kind.read({node, node.Require(kind.key.name), saved}),
              .location = node.location(),
              .name = node.TextOr("name"),
              .after = node.FindDuration("after").value_or(Duration{}),
              .lasts = node.FindDuration("for")};
  if (fault.name == "all")
    node.Require("name").Fail("`heal: all` heals every fault; choose another name");
  fault.description = !fault.name.empty()    ? fault.name
                      : kind.value_is_secret ? kind.key.name
                                             : Brief(node.json());
  fault.kind = kind.action.empty() ? kind.key.name : kind.action;
  if (std::holds_alternative<Once>(fault.effect)) fault.kind += ": " + node.TextOr(kind.key.name);
  if (const auto skip = node.Find("skip")) fault.skip = skip->ToInt(0, kMostTriggers);
  if (const auto times = node.Find("times")) fault.times = times->ToInt(1, kMostTriggers);
  if (kind.once_by_default && !fault.times && !fault.lasts) fault.times = 1;
  const std::optional<Node> optional = node.Find("optional");
  fault.required = optional ? !optional->ToFlag() : kind.required_by_default;
  return fault;
}

Fault::Lasting Fault::CacheLag(Duration lag) {
  return {[lag](Conditions& all) { all.cache_lag = std::max(all.cache_lag, lag); }};
}

}  // namespace arcsim::sim
