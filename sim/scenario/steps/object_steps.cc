#include "sim/scenario/manifest.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

using ObjectEdit = std::function<Task<Status>(kube::Client&, const Placement&)>;

// Does `edit` to each object that the step's filter selects, up to its limit.
Action OnEachMatch(const Node& node, const ScenarioBuilder& builder, ObjectEdit edit) {
  return [filter = Filter::Parse(node.Require("objects"), builder.saved), limit = ReadLimit(node),
          edit = std::move(edit)](StepContext& context, kube::Client& client) -> Status {
    std::vector<Record> matches = context.SelectAtLeastOne(filter);
    matches.resize(std::min(matches.size(), limit));
    for (const Record& match : matches) {
      // Deleting an earlier match may have deleted this one too, if that was its owner.
      if (context.world().state().Find(filter.kind, match.id.key) == nullptr) continue;
      ARCSIM_ASSIGN(const Placement place, context.world().applier().Place(*match.json));
      ARCSIM_TRY(context.Await(edit(client, place)));
    }
    return {};
  };
}

Action ReadApply(const Node& node, ScenarioBuilder& builder) {
  std::vector<SharedJson> manifests;
  for (const Node& item : node.OneOrMore()) {
    std::vector<SharedJson> objects = item.json().is_string()
                                          ? builder.files.Manifests(builder.PathOf(item))
                                          : ReadManifest(item);
    if (objects.empty()) item.Fail("there is no object to apply in " + Brief(item.json()));
    std::ranges::move(objects, std::back_inserter(manifests));
  }
  return [manifests = std::move(manifests)](StepContext& context, kube::Client& client) -> Status {
    for (const SharedJson& manifest : manifests) {
      ARCSIM_TRY(context.Await(context.world().applier().Apply(client, manifest)));
    }
    return {};
  };
}

Action ReadPatch(const Node& node, ScenarioBuilder& builder) {
  const Node body = node.RequireOneOf({"merge", "json", "strategic"});
  const kube::PatchType type = body.key() == "merge"  ? kube::PatchType::kMerge
                               : body.key() == "json" ? kube::PatchType::kJson
                                                      : kube::PatchType::kStrategic;
  if (type == kube::PatchType::kJson) {
    for (const Node& operation : body.Items()) operation.AllowOnly({"op", "path", "from", "value"});
  } else {
    body.ToMap();
  }
  const std::optional<Node> subresource = node.Find("subresource");
  if (subresource) subresource->ToChoice({"status"}, "subresource");
  return OnEachMatch(
      node, builder,
      [patch = body.json(), type, status = subresource.has_value()](kube::Client& client,
                                                                    const Placement& place) {
        return StatusOf(status ? client.PatchStatus(place.resource, place.key, patch, type)
                               : client.Patch(place.resource, place.key, patch, type));
      });
}

Strings CascadePolicies() { return {"background", "foreground", "orphan"}; }

Action ReadDelete(const Node& node, ScenarioBuilder& builder) {
  Json options = {{"propagationPolicy", "Background"}};
  if (const auto cascade = node.Find("cascade")) {
    const std::string policy = cascade->ToChoice(CascadePolicies(), "cascade");
    if (policy == "foreground") options["propagationPolicy"] = "Foreground";
    if (policy == "orphan") options["propagationPolicy"] = "Orphan";
  }
  if (const auto grace = node.FindDuration("gracePeriod"))
    options["gracePeriodSeconds"] = *grace / 1s;
  return OnEachMatch(node, builder, [options](kube::Client& client, const Placement& place) {
    return client.Delete(place.resource, place.key, options);
  });
}

}  // namespace

std::vector<StepKind> ObjectSteps() {
  const Key objects = {"objects", schema::Ref("objects"), kRequired};
  return {
      {.verb = "apply",
       .schema = schema::Described(schema::Type(Strings{"object", "array", "string"}),
                                   "An object, a path, or a list of them."),
       .read = ReadApply,
       .makes_requests = true,
       .path_keys = {""}},
      {.verb = "patch",
       .keys = {objects,
                {"merge", schema::Type("object")},
                {"json", schema::Type("array")},
                {"strategic", schema::Type("object")},
                {"subresource", Json::object({{"const", "status"}})},
                LimitKey()},
       .read = ReadPatch,
       .makes_requests = true},
      {.verb = "delete",
       .keys = {objects,
                {"cascade", schema::Enum(CascadePolicies())},
                {"gracePeriod", schema::Ref("duration")},
                LimitKey()},
       .read = ReadDelete,
       .makes_requests = true},
  };
}

}  // namespace arcsim::sim
