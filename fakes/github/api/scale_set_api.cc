#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/github/api/handlers.h"

namespace arcsim::github {
namespace {

Response GroupNotFound(std::int64_t id) {
  return ServiceError(404, "RunnerGroupNotFoundException",
                      fmt::format("No runner group found with identifier {}.", id));
}

Response ScaleSetExists(std::string_view name, const Group& group) {
  return ServiceError(409, "RunnerScaleSetExistsException",
                      fmt::format("A runner scale set named {} already exists in runner group {}.",
                                  name, group.name));
}

// The body's runnerGroupId, where 0 is the same as none.
std::int64_t GroupIdOr(const Call& call, std::int64_t otherwise) {
  const std::int64_t id = Int(*call.body, "runnerGroupId");
  return id == 0 ? otherwise : id;
}

}  // namespace

Json DescribeScaleSet(const Call& call, const Pool& pool) {
  const ScaleSet& scale_set = *pool.scale_set;
  Json labels = Json::array();
  for (const std::string& label : pool.labels) {
    labels.push_back({{"type", "System"}, {"name", label}});
  }
  return {
      {"id", scale_set.id},
      {"name", scale_set.name},
      {"runnerGroupId", scale_set.group.id},
      {"runnerGroupName", scale_set.group.name},
      {"labels", std::move(labels)},
      {"RunnerSetting", {{"ephemeral", true}, {"disableUpdate", true}}},
      {"createdOn", FormatTime(scale_set.created)},
      {"runnerJitConfigUrl", fmt::format("{}/_apis/runtime/runnerscalesets/{}/generatejitconfig",
                                         call.request.origin, scale_set.id)},
      {"statistics", call.state.scale_sets.StatisticsOf(pool)}};
}

Response FindGroup(Call& call) {
  Json::array_t found;
  if (const auto group = call.state.scale_sets.FindGroup(call.request.query.Get("groupName"))) {
    found.push_back({{"id", group->id},
                     {"name", group->name},
                     {"size", 0},
                     {"isDefaultGroup", group->id == kDefaultGroupId}});
  }
  return ListReply(std::move(found));
}

Response FindScaleSet(Call& call) {
  const Params& query = call.request.query;
  Json::array_t found;
  if (const auto pool = call.state.scale_sets.Find(
          call.grant.scope, ParseInt(query.Get("runnerGroupId")).value_or(kDefaultGroupId),
          query.Get("name"))) {
    found.push_back(DescribeScaleSet(call, *pool));
  }
  return ListReply(std::move(found));
}

Response GetScaleSet(Call& call) { return JsonReply(DescribeScaleSet(call, *call.pool)); }

Response CreateScaleSet(Call& call) {
  ScaleSets& scale_sets = call.state.scale_sets;
  const std::string& name = Text(*call.body, "name");
  if (name.empty()) return ServiceError(400, "ArgumentException", "The scale set has no name.");
  const std::int64_t group_id = GroupIdOr(call, kDefaultGroupId);
  const std::optional<Group> group = scale_sets.FindGroup(group_id);
  if (!group) return GroupNotFound(group_id);

  std::shared_ptr<Pool> pool = scale_sets.Find(call.grant.scope, group_id, name);
  if (pool && call.parameters().refuse_duplicate_scale_sets) return ScaleSetExists(name, *group);
  if (!pool) {
    Strings labels;
    for (const Json& label : Items(*call.body, "labels")) labels.push_back(Text(label, "name"));
    std::erase(labels, "");
    pool = scale_sets.Create(call.grant.scope, *group, name, std::move(labels));
  }
  return JsonReply(DescribeScaleSet(call, *pool));
}

Response UpdateScaleSet(Call& call) {
  ScaleSets& scale_sets = call.state.scale_sets;
  const ScaleSet& scale_set = *call.pool->scale_set;
  const std::string& given_name = Text(*call.body, "name");
  const std::string name = given_name.empty() ? scale_set.name : given_name;
  const std::int64_t group_id = GroupIdOr(call, scale_set.group.id);
  const std::optional<Group> group = scale_sets.FindGroup(group_id);
  if (!group) return GroupNotFound(group_id);

  const std::shared_ptr<Pool> same_name = scale_sets.Find(call.grant.scope, group_id, name);
  if (same_name && same_name != call.pool) return ScaleSetExists(name, *group);
  scale_sets.Move(*call.pool, *group, name);
  return GetScaleSet(call);
}

Response DeleteScaleSet(Call& call) {
  const Pool& pool = *call.pool;
  const bool used = pool.registered_runners > 0 || pool.scale_set->has_listener();
  if (used && call.parameters().refuse_deleting_used_scale_sets) {
    return ServiceError(400, "RunnerScaleSetInUseException",
                        fmt::format("The runner scale set {} is in use.", pool.scale_set->name));
  }
  call.state.scale_sets.Remove(call.pool, /*silently=*/false);
  return EmptyReply();
}

}  // namespace arcsim::github
