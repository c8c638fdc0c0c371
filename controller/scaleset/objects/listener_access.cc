#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/objects/listener_objects.h"
#include "controller/scaleset/objects/metadata.h"

namespace arcsim::scaleset {
namespace {

Json InheritedLabels(const Settings& settings, const Listener& listener, const Json& own) {
  return PropagatedLabels(settings, listener.labels(),
                          Overlaid(ScaleSetNameLabels(listener.scale_set()), own));
}

// A Role or RoleBinding is in the scale set's namespace, so the listener cannot be its owner.
// Labels name the listener instead.
Json NewRbacObject(const Settings& settings, const Listener& listener, const Json& hashes,
                   std::string_view resource_meta) {
  Json own = settings.traits.updates_in_place ? Json::object() : hashes;
  own[names::kListenerNamespaceLabel] = listener.ns();
  own[names::kListenerNameLabel] = listener.name();
  Json object = NewObject(listener.role_key());
  object["metadata"]["labels"] = InheritedLabels(settings, listener, own);
  ApplyResourceMeta(settings, At(listener.spec(), resource_meta), object);
  return object;
}

Json PatchRule(const Strings& resources) {
  return {{"apiGroups", Strings{names::kRunners.group}},
          {"resources", resources},
          {"verbs", Strings{"patch"}}};
}

}  // namespace

Json NewListenerAccount(const Settings& settings, const Listener& listener) {
  Json account = NewObject(listener.key(), listener);
  account["metadata"]["labels"] = InheritedLabels(settings, listener, nullptr);
  ApplyResourceMeta(settings, At(listener.spec(), "serviceAccountMetadata"), account);
  return account;
}

Json ListenerRules(const Listener& listener) {
  Json scaling = PatchRule({names::kRunnerSets.plural});
  scaling["resourceNames"] = Strings{listener.runner_set_name()};
  return Json::array(
      {scaling, PatchRule({names::kRunners.plural, names::kRunners.plural + "/status"})});
}

Json NewListenerRole(const Settings& settings, const Listener& listener) {
  Json rules = ListenerRules(listener);
  Json role = NewRbacObject(settings, listener,
                            Json::object({{names::kRulesHashLabel, names::ContentHash(rules)}}),
                            "roleMetadata");
  role["rules"] = std::move(rules);
  return role;
}

Json NewListenerBinding(const Settings& settings, const Listener& listener) {
  const Json role = {{"apiGroup", ""}, {"kind", "Role"}, {"name", listener.name()}};
  const Json account = {
      {"kind", "ServiceAccount"}, {"namespace", listener.ns()}, {"name", listener.name()}};
  const Json hashes = {{names::kRoleRefHashLabel, names::ContentHash(role)},
                       {names::kSubjectHashLabel, names::ContentHash(account)}};
  Json binding = NewRbacObject(settings, listener, hashes, "roleBindingMetadata");
  binding["roleRef"] = role;
  binding["subjects"].push_back(account);
  return binding;
}

Json NewMirrorSecret(const Settings& settings, const Listener& listener,
                     const kube::Object& original) {
  const Json& data = At(original.json(), "data");
  // ARC hashes a pointer to the data here and the data itself later, so the next reconcile always
  // finds a new mirror Secret stale.
  const Json hash =
      Json::object({{names::kSecretHashLabel, names::ContentHash(Json::array({data}))}});
  Json mirror = NewObject(listener.key(), listener);
  mirror["metadata"]["labels"] = InheritedLabels(settings, listener, hash);
  mirror["data"] = data;
  return mirror;
}

}  // namespace arcsim::scaleset
