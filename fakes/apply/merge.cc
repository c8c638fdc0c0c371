#include "fakes/apply/merge.h"

#include <deque>
#include <map>
#include <set>

#include "fakes/apply/compare.h"

namespace arcsim::apply {
namespace {

// An item that lacks its keys has the empty step, which matches nothing.
Strings StepsOf(const Schema& schema, const Json& list) {
  Strings steps;
  for (const Json& item : AsItems(list)) {
    Result<std::string> step = schema.StepTo(item);
    steps.push_back(step.ok() ? *std::move(step) : "");
  }
  return steps;
}

Json MergeGranularList(const Schema& schema, Json live, const Json& config) {
  const Strings live_steps = StepsOf(schema, live);
  const Strings config_steps = StepsOf(schema, config);
  const std::set<std::string> configured(config_steps.begin(), config_steps.end());
  // The live items that the config mentions. Those that repeat a key are replaced, not merged.
  std::map<std::string, Json> shared;
  for (std::size_t i = 0; i < live_steps.size(); ++i) {
    if (!configured.contains(live_steps[i])) continue;
    const auto [entry, added] = shared.try_emplace(live_steps[i], std::move(live[i]));
    if (!added) entry->second = nullptr;
  }
  std::deque<std::string> upcoming;
  for (const std::string& step : config_steps) {
    if (shared.contains(step)) upcoming.push_back(step);
  }

  Json merged = Json::array();
  std::size_t next_live = 0;
  // Advances through the live items to the next one that the config also has. Items that the config
  // does not mention are kept.
  const auto catch_up = [&](bool to_end) {
    for (; next_live < live_steps.size(); ++next_live) {
      const std::string& step = live_steps[next_live];
      if (!configured.contains(step)) {
        merged.push_back(std::move(live[next_live]));
      } else if (!to_end && (upcoming.empty() || upcoming.front() == step)) {
        return;
      }
    }
  };
  for (std::size_t i = 0; i < config_steps.size(); ++i) {
    catch_up(false);
    Json base;
    if (!upcoming.empty() && upcoming.front() == config_steps[i]) {
      base = std::move(shared[config_steps[i]]);
      upcoming.pop_front();
      ++next_live;
    }
    merged.push_back(Merge(schema.Items(), std::move(base), config[i]));
  }
  catch_up(true);
  return merged;
}

// A declared field counts as owned when something under it is.
FieldSet WithDeclaredParents(const Schema& schema, const Json& tree) {
  FieldSet widened;
  for (const auto& [step, node] : AsEntries(tree)) {
    if (step == kSelf) continue;
    const bool declared = step.starts_with("f:") && schema.Declares(step.substr(2));
    widened.Put(step, declared || IsMember(node), WithDeclaredParents(schema.Follow(step), node));
  }
  return widened;
}

// What this leaves empty becomes null.
Json Without(const Schema& schema, const Json& value, const Json& unwanted) {
  if (unwanted.empty() || !value.is_structured()) return value;
  Json kept;
  if (!schema.IsGranular(value)) return kept;
  for (const auto& [key, inner] : AsEntries(value)) {
    const Json& node = At(unwanted, FieldStep(key));
    if (!IsMember(node)) kept[key] = Without(schema.Under(key), inner, node);
  }
  const Strings steps = StepsOf(schema, value);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Json& node = At(unwanted, steps[i]);
    if (!IsMember(node)) kept.push_back(Without(schema.Items(), value[i], node));
  }
  return kept;
}

}  // namespace

Json Merge(const Schema& schema, Json live, const Json& config) {
  const bool combines = schema.IsGranular(live) && !live.empty();
  if (combines && config.is_null()) return live;
  if (!combines || live.type() != config.type()) return config;
  if (live.is_array()) return MergeGranularList(schema, std::move(live), config);
  for (const auto& [key, value] : AsEntries(config)) {
    Json& inner = live[key];
    inner = Merge(schema.Under(key), std::move(inner), value);
  }
  return live;
}

Json Prune(const Schema& schema, const Json& merged, const FieldSet& before,
           const FieldSet& owned) {
  const auto widen = [&](const FieldSet& set) { return WithDeclaredParents(schema, set.tree()); };
  const FieldSet present = widen(FieldsOf(schema, merged));
  // All that would be gone if these paths were removed.
  const auto lost_without = [&](const FieldSet& paths) {
    FieldSet lost = present;
    lost.Remove(widen(FieldsOf(schema, Without(schema, merged, paths.tree()))));
    return lost;
  };
  const FieldSet candidates = widen(before);
  FieldSet abandoned = lost_without(candidates);
  abandoned.Remove(widen(owned));
  // What nobody ever owned, such as a default, goes only with its parent.
  return Without(schema, merged, lost_without(abandoned).Intersection(candidates).tree());
}

}  // namespace arcsim::apply
