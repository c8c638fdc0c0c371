#include "controller/charts/dropped_values.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/definition.h"
#include "controller/charts/helm.h"
#include "controller/charts/runner_template.h"
#include "controller/names/keys.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

class DroppedValueFinder {
 public:
  explicit DroppedValueFinder(const Context& context)
      : context_(context), mode_(ContainerModeOf(context)) {}

  std::vector<DroppedValue> InController() && {
    if (context_.value("serviceAccount", "create") == Json(false)) {
      DropIfGiven("serviceAccount.annotations", Reason::kNeedsSetting,
                  "serviceAccount.create: true");
    }
    for (const char* key : {"replicaCount", "terminationGracePeriodSeconds"}) {
      if (context_.value(key) == Json(0)) dropped_.push_back({key, Reason::kZero});
    }
    return std::move(dropped_);
  }

  std::vector<DroppedValue> InScaleSet() && {
    const std::string& mode = Text(context_.values, "containerMode", "type");
    if (mode_ == ContainerMode::kNone && !mode.empty()) {
      // Whatever else depends on the mode follows from this one mistake.
      dropped_.push_back({"containerMode.type", Reason::kUnknownMode, mode});
    } else {
      FindInWorkVolume();
      FindInAccounts();
    }
    if (mode_ == ContainerMode::kDind) FindInDind();
    if (context_.value("githubConfigSecret").is_string()) {
      DropIfGiven("resourceMeta.githubConfigSecret", Reason::kOverruled,
                  "the name of a Secret in githubConfigSecret");
    }
    if (!IsSet(context_.value("keyVault", "type"))) {
      DropIfGiven("keyVault", Reason::kNeedsSetting, "keyVault.type");
    }
    FindReservedLabels("labels");
    FindReservedLabels("resourceMeta.autoscalingRunnerSet.labels");
    return std::move(dropped_);
  }

 private:
  using Reason = DroppedValue::Reason;

  const Json& Given(std::string_view path) const { return AtDottedPath(context_.values, path); }

  void DropIfGiven(const std::string& path, Reason reason, const std::string& detail) {
    if (!IsBlank(Given(path))) dropped_.push_back({path, reason, detail});
  }

  void FindInWorkVolume() {
    const std::string claim = "containerMode.kubernetesModeWorkVolumeClaim";
    if (mode_ != ContainerMode::kKubernetes) {
      DropIfGiven(claim, Reason::kNeedsSetting, "containerMode.type: kubernetes");
    } else if (!FindItem(Given("template.spec.volumes"), "name", "work").is_null()) {
      DropIfGiven(claim, Reason::kOverruled, "a volume named work in template.spec.volumes");
    }
  }

  // The chart makes one of two accounts, or none if the template names its own.
  void FindInAccounts() {
    const std::string own = "template.spec.serviceAccountName";
    const bool has_own = IsSet(Given(own));
    for (const char* path :
         {"containerMode.kubernetesModeAdditionalRoleRules",
          "containerMode.kubernetesModeServiceAccount", "resourceMeta.kubernetesModeRole",
          "resourceMeta.kubernetesModeRoleBinding", "resourceMeta.kubernetesModeServiceAccount"}) {
      if (!UsesHooks(mode_)) {
        DropIfGiven(path, Reason::kNeedsSetting, "containerMode.type: kubernetes");
      } else if (has_own) {
        DropIfGiven(path, Reason::kOverruled, own);
      }
    }
    const bool stray = mode_ == ContainerMode::kNovolume && context_.traits.novolume_stray_account;
    if (has_own || (UsesHooks(mode_) && !stray)) {
      DropIfGiven("resourceMeta.noPermissionServiceAccount", Reason::kOverruled,
                  has_own ? own : "containerMode.type: " + AsText(Given("containerMode.type")));
    }
  }

  void FindInDind() {
    const auto find = [&](const char* list, Reason reason,
                          std::initializer_list<std::string_view> taken) {
      const Json::array_t& items = Items(context_.value("template", "spec"), list);
      for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string& name = Text(items[i], "name");
        if (IsOneOf(name, taken)) {
          dropped_.push_back({fmt::format("template.spec.{}[{}]", list, i), reason, name});
        }
      }
    };
    find("containers", Reason::kDindContainer, {"dind"});
    find("initContainers", Reason::kDindName, {"dind", "init-dind-externals"});
    find("volumes", Reason::kDindName, {"dind-sock", "dind-externals"});
  }

  // The chart itself sets the managed-by label to Helm, so a user's label with that value is not
  // lost.
  void FindReservedLabels(const std::string& path) {
    for (const auto& [key, value] : AsEntries(Given(path))) {
      const bool charts_own =
          IsOneOf(key, {"helm.sh/chart", names::kNameLabel, names::kInstanceLabel,
                        names::kVersionLabel, names::kPartOfLabel, names::kComponentLabel}) ||
          (key == names::kManagedByLabel && AsText(value) != "Helm");
      const bool filtered = context_.traits.filters_reserved_metadata &&
                            std::string_view(key).starts_with(fmt::format("{}/", names::kGroup));
      if ((charts_own || filtered) && !IsBlank(value)) {
        dropped_.push_back({fmt::format("{}.{}", path, key), Reason::kReservedKey});
      }
    }
  }

  const Context& context_;
  ContainerMode mode_;
  std::vector<DroppedValue> dropped_;
};

}  // namespace

std::vector<DroppedValue> FindDroppedValues(const Context& context) {
  return context.installation.chart == Chart::kController
             ? DroppedValueFinder(context).InController()
             : DroppedValueFinder(context).InScaleSet();
}

bool IsBlank(const Json& value) {
  if (!value.is_structured()) return value.is_null() || value == Json("");
  return std::ranges::all_of(AsItems(value), IsBlank) &&
         std::ranges::all_of(AsEntries(value),
                             [](const auto& entry) { return IsBlank(entry.second); });
}

}  // namespace arcsim::charts
