#include "fakes/schema/internal_form.h"

#include <array>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/field.h"
#include "fakes/schema/line_diff.h"

namespace arcsim::schema {
namespace {

// The Go names that are not just the JSON name with a capital letter.
constexpr std::string_view kIrregularNames =
    "APIGroup APIVersion AWSElasticBlockStore CephFS CSI DNSConfig DNSPolicy FC FSGroup "
    "FSGroupChangePolicy FSType GCEPersistentDisk GMSACredentialSpec GMSACredentialSpecName GRPC "
    "HTTPGet HTTPHeaders IP ISCSI JSONPath NFS OS PDName RBD SELinuxChangePolicy SELinuxOptions "
    "StorageOS TCPSocket TTY";

// What the public API has in a pod's spec, and the server in its security context.
constexpr std::array<std::string_view, 5> kHostSettings = {"hostNetwork", "hostPID", "hostIPC",
                                                           "shareProcessNamespace", "hostUsers"};

// The fields of the structs whose internal order is not their public one.
std::string_view InternalOrder(std::string_view type) {
  if (type == "PodSpec") {
    return "volumes initContainers containers ephemeralContainers restartPolicy "
           "terminationGracePeriodSeconds activeDeadlineSeconds dnsPolicy nodeSelector "
           "serviceAccountName automountServiceAccountToken nodeName securityContext "
           "imagePullSecrets hostname subdomain setHostnameAsFQDN affinity schedulerName "
           "tolerations hostAliases priorityClassName priority preemptionPolicy dnsConfig "
           "readinessGates runtimeClassName overhead enableServiceLinks topologySpreadConstraints "
           "os schedulingGates resourceClaims resources hostnameOverride";
  }
  if (type == "PodSecurityContext") {
    return "seLinuxOptions windowsOptions runAsUser runAsGroup runAsNonRoot supplementalGroups "
           "supplementalGroupsPolicy fsGroup fsGroupChangePolicy sysctls seccompProfile "
           "appArmorProfile seLinuxChangePolicy";
  }
  if (type == "VolumeSource") {
    return "hostPath emptyDir gcePersistentDisk awsElasticBlockStore gitRepo secret nfs iscsi "
           "glusterfs persistentVolumeClaim rbd quobyte flexVolume cinder cephfs flocker "
           "downwardAPI fc azureFile configMap vsphereVolume azureDisk photonPersistentDisk "
           "projected portworxVolume scaleIO storageos csi ephemeral image";
  }
  return "";
}

std::string GoFieldName(std::string_view name) {
  static const Strings irregular = Split(kIrregularNames, ' ');
  for (const std::string& candidate : irregular) {
    if (EqualIgnoringCase(candidate, name)) return candidate;
  }
  std::string capitalised(name);
  capitalised[0] = static_cast<char>(std::toupper(capitalised[0]));
  return capitalised;
}

std::vector<const types::Field*> FieldsInOrder(const types::Type& type) {
  std::vector<const types::Field*> fields;
  if (type.name() == "PodSecurityContext") {
    for (const std::string_view name : kHostSettings) {
      fields.push_back(types::Named("core.v1.PodSpec").Find(name));
    }
  }
  const Strings order = Split(InternalOrder(type.name()), ' ');
  for (const std::string& name : order) fields.push_back(type.Find(name));
  if (order.empty()) {
    for (const types::Field& field : type.declared) fields.push_back(&field);
  }
  return fields;
}

std::string_view ZeroOf(const types::Field& field) {
  using enum types::Shape;
  if (field.pointer) return "null";
  switch (field.type->shape) {
    case kString:
      return R"("")";
    case kBool:
      return "false";
    case kInt32:
    case kInt64:
    case kDouble:
    case kIntOrString:
      return "0";
    case kQuantity:
      return R"("0")";
    default:
      return "null";
  }
}

class InternalWriter {
 public:
  explicit InternalWriter(bool indented) : indented_(indented) {}

  std::string Write(const types::Type& type, const Json& value) const {
    Strings parts;
    if (type.shape == types::Shape::kStruct) {
      AddFields(type, value, parts);
    } else if (type.shape == types::Shape::kMap) {
      for (const auto& [key, entry] : AsEntries(value)) {
        parts.push_back(Pair(key, Write(*type.element, entry)));
      }
    } else if (type.shape == types::Shape::kList) {
      for (const Json& item : AsItems(value)) parts.push_back(Write(*type.element, item));
      return "[" + JoinParts(parts) + "]";
    } else {
      return kube::GoJson(value);
    }
    return "{" + JoinParts(parts) + "}";
  }

 private:
  void AddFields(const types::Type& type, const Json& value, Strings& parts) const {
    // The types that all groups share, such as label selectors, do have JSON tags.
    const bool tagged = Contains(type.full_name, ".meta.v1.");
    const Json held = type.name() == "PodSpec" ? WithHostSettingsMoved(value) : value;
    for (const types::Field* field : FieldsInOrder(type)) {
      const Json& member = At(held, field->name);
      if (field->name.empty()) {
        AddFields(*field->type, held, parts);
      } else if (field->name == "metadata") {
        AddFields(*field->type, member, parts);
      } else if (!member.is_null()) {
        parts.push_back(Pair(tagged ? std::string(field->name) : GoFieldName(field->name),
                             Write(*field->type, member)));
      } else if (!tagged) {
        parts.push_back(Pair(GoFieldName(field->name), ZeroOf(*field)));
      }
    }
  }

  static Json WithHostSettingsMoved(Json spec) {
    Json& context = EnsureObject(spec, "securityContext");
    for (const std::string_view name : kHostSettings) CopyMember(spec, name, context);
    return spec;
  }

  std::string Pair(const std::string& name, std::string_view value) const {
    return kube::GoJson(name) + (indented_ ? ": " : ":") + std::string(value);
  }

  std::string JoinParts(const Strings& parts) const {
    if (!indented_ || parts.empty()) return Join(parts, ",");
    return ReplaceAll("\n" + Join(parts, ",\n"), "\n", "\n ") + "\n";
  }

  bool indented_;
};

}  // namespace

std::string InternalForm(const types::Type& type, const Json& value) {
  return InternalWriter(false).Write(type, value);
}

std::string InternalDiff(const types::Type& type, const Json& before, const Json& after) {
  const InternalWriter writer(true);
  return UnifiedDiff(writer.Write(type, before), writer.Write(type, after));
}

}  // namespace arcsim::schema
