#include <fmt/format.h>

#include "controller/charts/controller_lookup.h"
#include "controller/charts/definition.h"
#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "controller/charts/metadata_values.h"
#include "controller/charts/runner_template.h"
#include "controller/charts/scale_set_spec.h"
#include "controller/charts/scale_set_values.h"
#include "controller/charts/values_schema.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/base/encoding.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

Result<Json> CredentialData(const Json& given) {
  if (!IsSet(given)) {
    return Status::Error(
        "Values.githubConfigSecret is required for setting auth with GitHub server.");
  }
  Json data;
  for (const auto& [key, value] : AsEntries(given)) {
    if (IsSet(value)) data[key] = EncodeBase64(Print(value));
  }
  const auto provide = [](std::string_view first, std::string_view joiner,
                          std::string_view second) {
    return Status::Error(fmt::format(
        "A valid {0} is required for setting auth with GitHub server, provide {0}.{1} {2} {0}.{3}.",
        ".Values.githubConfigSecret", first, joiner, second));
  };
  if (!Has(data, "github_app_id")) {
    if (!Has(data, "github_token")) return provide("github_token", "or", "github_app_id");
  } else if (!Has(data, "github_app_installation_id") || !Has(data, "github_app_private_key")) {
    return provide("github_app_installation_id", "and", "github_app_private_key");
  }
  return data;
}

Json ManagerRules(const Context& context) {
  Json rules = {Rule("", "pods", "create delete get"),
                Rule("", "pods/status", "get"),
                Rule("", "secrets", "create delete get list patch update"),
                Rule("", "serviceaccounts", "create delete get list patch update"),
                Rule(kRbacGroup, "rolebindings", "create delete get patch update"),
                Rule(kRbacGroup, "roles", "create delete get patch update")};
  if (IsSet(context.value("githubServerTLS"))) rules.push_back(Rule("", "configmaps", "get"));
  return rules;
}

Json KubernetesModeRules(const Context& context) {
  Json rules = {Rule("", "pods", "get list create delete"), Rule("", "pods/exec", "get create"),
                Rule("", "pods/log", "get list watch")};
  if (ContainerModeOf(context) == ContainerMode::kKubernetes) {
    rules.push_back(Rule("batch", "jobs", "get list create delete"));
  }
  rules.push_back(Rule("", "secrets", "get list create delete"));
  Append(rules, context.value("containerMode", "kubernetesModeAdditionalRoleRules"));
  return rules;
}

// Builds the AutoscalingRunnerSet and the Secret, ServiceAccounts, Roles and bindings that it
// needs. Each of those has the cleanup finalizer, which the controller removes only from objects
// that the scale set's annotations name.
class ScaleSetRenderer {
 public:
  explicit ScaleSetRenderer(const Context& context) : context_(context) {
    const Json& given = context.value("runnerScaleSetName");
    name_ = IsSet(given) ? Print(given) : context.installation.name;
    prefix_ = ShortenName(name_ + "-gha-rs");
    const std::string& version = context.installation.release.version;
    labels_ = {{"helm.sh/chart", AsLabelValue("gha-rs-" + context.installation.chart_version)},
               {names::kNameLabel, name_},
               {names::kInstanceLabel, name_},
               {names::kVersionLabel, version},
               {names::kManagedByLabel, "Helm"},
               {names::kPartOfLabel, "gha-rs"},
               {names::kScaleSetNameLabel, name_},
               {names::kScaleSetNamespaceLabel, context.ns}};
  }

  // Of several mistakes, it reports the one that Helm meets first.
  Result<Manifests> Render() && {
    ARCSIM_TRY(RequireMaps(context_.values, {"template.spec"}));
    ARCSIM_ASSIGN(const kube::Key controller, FindControllerAccount(context_));
    const std::string account = AddRunnerAccount();
    AddManagerRole(controller);
    ARCSIM_ASSIGN(const std::string secret, AddCredentials());
    if (name_.empty() || name_.size() > 45)
      return Status::Error("Name must have up to 45 characters");
    if (context_.ns.size() > 63) return Status::Error("Namespace must have up to 63 characters");

    ARCSIM_ASSIGN(Json spec, ScaleSetSettings(context_));
    spec["githubConfigSecret"] = secret;
    spec["template"] = RunnerTemplate(context_, account);
    AddScaleSet(std::move(spec));
    return Manifests{.objects = std::move(objects_)};
  }

 private:
  // Roles and bindings may have underscores in their names; other kinds may not.
  kube::Key KeyWithoutUnderscores(const std::string& name) const {
    return {context_.ns, context_.traits.underscores_in_names ? ReplaceAll(name, "_", "-") : name};
  }

  Result<std::string> AddCredentials() {
    const Json& given = context_.value("githubConfigSecret");
    if (!AsText(given).empty()) return AsText(given);
    const kube::Key key = KeyWithoutUnderscores(prefix_ + "-github-secret");
    Json secret = NewManifest(kube::kSecrets, key);
    ARCSIM_ASSIGN(secret["data"], CredentialData(given));
    AddWithFinalizer(std::move(secret), "githubConfigSecret", "github-secret-name");
    return key.name;
  }

  void AddManagerRole(const kube::Key& controller) {
    Json role = NewRole({context_.ns, prefix_ + "-manager"}, ManagerRules(context_));
    Json binding = NewBinding(role, controller);
    AddWithFinalizer(std::move(role), "managerRole",
                     "manager-role-name")["labels"][names::kComponentLabel] = "manager-role";
    AddWithFinalizer(std::move(binding), "managerRoleBinding",
                     "manager-role-binding")["labels"][names::kComponentLabel] =
        names::kManagerBindingComponent;
  }

  // Returns the account's name, or "" if the template has its own.
  std::string AddRunnerAccount() {
    if (IsSet(context_.value("template", "spec", "serviceAccountName"))) return "";
    const ContainerMode mode = ContainerModeOf(context_);
    if (!UsesHooks(mode)) return AddNoPermissionAccount("no-permission-service-account-name");
    std::string account = AddKubernetesModeAccount();
    if (mode == ContainerMode::kNovolume && context_.traits.novolume_stray_account) {
      AddNoPermissionAccount(/*cleanup=*/"");
    }
    return account;
  }

  std::string AddNoPermissionAccount(std::string_view cleanup) {
    const kube::Key key = KeyWithoutUnderscores(prefix_ + "-no-permission");
    AddWithFinalizer(NewManifest(kube::kServiceAccounts, key), "noPermissionServiceAccount",
                     cleanup);
    return key.name;
  }

  std::string AddKubernetesModeAccount() {
    const kube::Key key = KeyWithoutUnderscores(prefix_ + "-kube-mode");
    CopyIfSet(
        AddWithFinalizer(NewManifest(kube::kServiceAccounts, key), "kubernetesModeServiceAccount",
                         "kubernetes-mode-service-account-name"),
        context_.value("containerMode", "kubernetesModeServiceAccount"), {"annotations"});

    const auto add = [&](Json object, std::string_view target, std::string_view cleanup) {
      Json& metadata = AddWithFinalizer(std::move(object), target, cleanup);
      if (!context_.traits.object_metadata) metadata.erase("labels");
    };
    Json role = NewRole({context_.ns, prefix_ + "-kube-mode"}, KubernetesModeRules(context_));
    add(NewBinding(role, key), "kubernetesModeRoleBinding", "kubernetes-mode-role-binding-name");
    add(std::move(role), "kubernetesModeRole", "kubernetes-mode-role-name");
    return key.name;
  }

  // Adds an object with the cleanup finalizer. `target` is its key in `resourceMeta`, and `cleanup`
  // is the end of the annotation that names it. Returns its metadata, which is valid until the next
  // object is added.
  Json& AddWithFinalizer(Json object, std::string_view target, std::string_view cleanup) {
    const Json& own = context_.value("resourceMeta", target);
    Json& metadata = objects_.emplace_back(std::move(object))["metadata"];
    metadata["finalizers"].push_back(names::kCleanupFinalizer);
    Json& labels = metadata["labels"] = UserLabels(context_.value("labels"));
    Overlay(labels, At(own, "labels"));
    Overlay(labels, labels_);
    Json annotations = context_.value("annotations");
    Overlay(annotations, At(own, "annotations"));
    PutIfSet(metadata, "annotations", std::move(annotations));
    if (!cleanup.empty())
      cleanups_[fmt::format("{}{}", names::kCleanupAnnotationPrefix, cleanup)] = metadata["name"];
    return metadata;
  }

  void AddScaleSet(Json spec) {
    const Json& own = context_.value("resourceMeta", "autoscalingRunnerSet");
    Json scale_set = NewManifest(names::kScaleSets, KeyWithoutUnderscores(name_));
    scale_set["spec"] = std::move(spec);

    Json& labels = scale_set["metadata"]["labels"] = UserLabels(context_.value("labels"));
    Overlay(labels, UserLabels(At(own, "labels")));
    Overlay(labels, labels_);
    labels[names::kComponentLabel] = "autoscaling-runner-set";

    Json& annotations = scale_set["metadata"]["annotations"] =
        UserAnnotations(context_.value("annotations"));
    Overlay(annotations, UserAnnotations(At(own, "annotations")));
    Overlay(annotations, cleanups_);
    annotations[names::kValuesHashAnnotation] = HashValues(context_.merged).substr(0, 63);
    objects_.push_back(std::move(scale_set));
  }

  Json UserLabels(const Json& given) const {
    return WithoutReserved(given, [](std::string_view key) {
      return key == names::kComponentLabel || key.starts_with(fmt::format("{}/", names::kGroup));
    });
  }

  Json UserAnnotations(const Json& given) const {
    return WithoutReserved(given, [](std::string_view key) {
      return key.starts_with(names::kCleanupAnnotationPrefix);
    });
  }

  Json WithoutReserved(const Json& given, bool (*reserved)(std::string_view)) const {
    if (!context_.traits.filters_reserved_metadata) return given;
    Json kept;
    for (const auto& [key, value] : AsEntries(given)) {
      if (!reserved(key)) kept[key] = Print(value);
    }
    return kept;
  }

  const Context& context_;
  std::string name_;
  std::string prefix_;
  Json labels_;
  Json cleanups_;
  std::vector<Json> objects_;
};

Result<Manifests> RenderScaleSet(const Context& given) {
  if (given.traits.listener_config) ARCSIM_TRY(CheckValuesSchema(given.merged));
  if (given.traits.validates_metadata) ARCSIM_TRY(CheckMetadataValues(given.merged));
  Context context = given;
  if (context.traits.metadata_as_strings) StringifyMetadataValues(context.values);
  return ScaleSetRenderer(context).Render();
}

}  // namespace

Definition ScaleSetChart() { return {ScaleSetDefaults, ScaleSetValues, RenderScaleSet}; }

}  // namespace arcsim::charts
