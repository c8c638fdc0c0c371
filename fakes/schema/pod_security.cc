#include "fakes/schema/pod_security.h"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.h"
#include "fakes/schema/field.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/pod/security_context.h"

namespace arcsim::schema {
namespace {

// In the order of SecurityPolicy::Level.
constexpr std::array<std::string_view, 3> kLevelNames = {"privileged", "baseline", "restricted"};

using SortedNames = std::set<std::string>;

template <class Names>
std::string QuotedList(const Names& names) {
  return fmt::format(R"("{}")", fmt::join(names, R"(", ")"));
}

std::string Plural(std::string_view noun, std::size_t count) {
  return fmt::format("{}{}", noun, count == 1 ? "" : "s");
}

// `container "a"`, or `containers "a", "b"`.
template <class Names>
std::string NounAndNames(std::string_view noun, const Names& names) {
  return fmt::format("{} {}", Plural(noun, names.size()), QuotedList(names));
}

std::string_view Uses(std::size_t subjects) { return subjects == 1 ? "uses" : "use"; }

bool IsConfining(const Json& profile) {
  return IsOneOf(Text(profile, "type"), {"RuntimeDefault", "Localhost"});
}

// Each control of the standards is a method. They run in the order that the server lists them.
class PodSecurityChecker {
 public:
  PodSecurityChecker(const SecurityPolicy& policy, const Json& pod)
      : policy_(policy), pod_(pod), spec_(At(pod, "spec")) {
    for (const std::string_view list : kContainerLists) {
      for (const Json& container : Items(spec_, list)) containers_.push_back(&container);
    }
  }

  SecurityViolations Run() {
    const bool restricted = policy_.level == SecurityPolicy::Level::kRestricted;
    AppArmor();
    if (!restricted || !Since(22)) DefaultCapabilities();
    HostNamespaces();
    if (!restricted) HostPaths();
    HostPorts();
    if (Since(34)) ProbeHosts();
    Privileged();
    ProcMount();
    SeLinux();
    if (!restricted && Since(19)) Seccomp(false);
    Sysctls();
    HostProcess();
    if (restricted) RunRestricted();
    return {Join(reasons_, ", "), Join(details_, ", ")};
  }

 private:
  void RunRestricted() {
    const bool on_linux = !Since(25) || Text(spec_, "os", "name") != "windows";
    if (on_linux && Since(8)) PrivilegeEscalation();
    if (on_linux && Since(22)) NoCapabilities();
    VolumeTypes();
    NonRoot();
    if (Since(23)) RootUser();
    if (on_linux && Since(19)) Seccomp(true);
  }

  bool Since(int minor) const { return policy_.minor_version.value_or(minor) >= minor; }

  void Violate(std::string_view reason, std::string_view detail) {
    reasons_.emplace_back(reason);
    details_.push_back(fmt::format("{} ({})", reason, detail));
  }

  // The names of the containers for which `offends` holds. It is asked of every one.
  template <class Predicate>
  Strings Offenders(Predicate offends) const {
    Strings names;
    for (const Json* container : containers_) {
      if (offends(*container)) names.push_back(Text(*container, "name"));
    }
    return names;
  }

  // `container "a"` for the containers whose security context offends, or "".
  template <class Predicate>
  std::string ContainersWhere(Predicate offends) const {
    const Strings names =
        Offenders([&](const Json& each) { return offends(At(each, "securityContext")); });
    return names.empty() ? "" : NounAndNames("container", names);
  }

  // The same, with "pod and " before it if the pod's own context offends too.
  template <class Predicate>
  std::string SettersWhere(Predicate offends) const {
    const bool pod = offends(At(spec_, "securityContext"));
    std::string containers = ContainersWhere(offends);
    if (!pod) return containers;
    return containers.empty() ? "pod" : "pod and " + containers;
  }

  std::string UnconfiningSetters(std::string_view profile, SortedNames& types) const {
    return SettersWhere([&](const Json& context) {
      if (!Has(context, profile) || IsConfining(At(context, profile))) return false;
      types.insert(Text(context, profile, "type"));
      return true;
    });
  }

  void AppArmor() {
    SortedNames types;
    std::string who = UnconfiningSetters("appArmorProfile", types);
    Strings values(types.begin(), types.end());
    for (const auto& [key, value] : Entries(pod_, "metadata", "annotations")) {
      if (key.starts_with(kAppArmorPrefix) && !AsText(value).empty() &&
          !IsConfining(AnnotatedProfile(AsText(value)))) {
        values.push_back(key + "=" + Quote(AsText(value)));
      }
    }
    if (const std::size_t annotations = values.size() - types.size(); annotations > 0) {
      who += (who.empty() ? "" : " and ") + Plural("annotation", annotations);
    }
    if (who.empty()) return;
    Violate(Plural("forbidden AppArmor profile", values.size()),
            fmt::format("{} must not set AppArmor profile type to {}", who, QuotedList(values)));
  }

  // The message about capabilities that are added and not allowed, or "".
  std::string AddedBeyond(Choices allowed) const {
    SortedNames added;
    const std::string who = ContainersWhere([&](const Json& context) {
      Strings names = ToStrings(At(context, "capabilities", "add"));
      std::erase_if(names, [allowed](const std::string& name) { return IsOneOf(name, allowed); });
      added.insert(names.begin(), names.end());
      return !names.empty();
    });
    if (who.empty()) return "";
    return fmt::format("{} must not include {} in securityContext.capabilities.add", who,
                       QuotedList(added));
  }

  void DefaultCapabilities() {
    const std::string detail =
        AddedBeyond({"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
                     "NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"});
    if (!detail.empty()) Violate("non-default capabilities", detail);
  }

  void NoCapabilities() {
    const std::string who = ContainersWhere([](const Json& context) {
      return !ContainsText(At(context, "capabilities", "drop"), "ALL");
    });
    Strings parts = {
        who.empty() ? "" : who + R"( must set securityContext.capabilities.drop=["ALL"])",
        AddedBeyond({"NET_BIND_SERVICE"})};
    std::erase(parts, "");
    if (!parts.empty()) Violate("unrestricted capabilities", Join(parts, "; "));
  }

  void HostNamespaces() {
    Strings shared;
    for (const std::string_view key : {"hostNetwork", "hostPID", "hostIPC"}) {
      if (Flag(spec_, key)) shared.push_back(fmt::format("{}=true", key));
    }
    if (!shared.empty()) Violate("host namespaces", Join(shared, ", "));
  }

  void HostPaths() {
    Strings names;
    for (const Json& volume : Items(spec_, "volumes")) {
      if (Has(volume, "hostPath")) names.push_back(Text(volume, "name"));
    }
    if (!names.empty()) Violate("hostPath volumes", NounAndNames("volume", names));
  }

  void HostPorts() {
    SortedNames ports;
    const Strings names = Offenders([&](const Json& container) {
      bool offends = false;
      for (const Json& port : Items(container, "ports")) {
        if (Int(port, "hostPort") == 0) continue;
        ports.insert(std::to_string(Int(port, "hostPort")));
        offends = true;
      }
      return offends;
    });
    if (names.empty()) return;
    Violate("hostPort",
            fmt::format("{} {} {} {}", NounAndNames("container", names), Uses(names.size()),
                        Plural("hostPort", ports.size()), fmt::join(ports, ", ")));
  }

  void ProbeHosts() {
    SortedNames names;
    SortedNames hosts;
    for (const Json* container : containers_) {
      for (const Json* handler :
           {&At(*container, "livenessProbe"), &At(*container, "readinessProbe"),
            &At(*container, "startupProbe"), &At(*container, "lifecycle", "postStart"),
            &At(*container, "lifecycle", "preStop")}) {
        for (const auto& [kind, action] : AsEntries(*handler)) {
          if (Text(action, "host").empty()) continue;
          names.insert(Text(*container, "name"));
          hosts.insert(Text(action, "host"));
        }
      }
    }
    if (names.empty()) return;
    constexpr std::string_view kReason = "probe or lifecycle host";
    Violate(kReason, fmt::format("{} {} {}", NounAndNames("container", names), Uses(names.size()),
                                 NounAndNames(kReason, hosts)));
  }

  void Privileged() {
    const std::string who =
        ContainersWhere([](const Json& context) { return Flag(context, "privileged"); });
    if (!who.empty()) Violate("privileged", who + " must not set securityContext.privileged=true");
  }

  void ProcMount() {
    SortedNames types;
    const std::string who = ContainersWhere([&](const Json& context) {
      if (!Has(context, "procMount") || Text(context, "procMount") == "Default") return false;
      types.insert(Text(context, "procMount"));
      return true;
    });
    if (!who.empty())
      Violate("procMount", who + " must not set securityContext.procMount to " + QuotedList(types));
  }

  void SeLinux() {
    SortedNames types;
    SortedNames keys;
    const std::string who = SettersWhere([&](const Json& context) {
      const Json& options = At(context, "seLinuxOptions");
      const std::string& type = Text(options, "type");
      const bool allowed =
          IsOneOf(type, {"", "container_t", "container_init_t", "container_kvm_t"}) ||
          (Since(31) && type == "container_engine_t");
      if (!allowed) types.insert(type);
      for (const auto& [key, value] : AsEntries(options)) keys.insert(key);
      return !allowed || Has(options, "user") || Has(options, "role");
    });
    if (who.empty()) return;
    Strings parts;
    if (!types.empty()) parts.push_back(NounAndNames("type", types));
    if (keys.contains("user")) parts.emplace_back("user may not be set");
    if (keys.contains("role")) parts.emplace_back("role may not be set");
    Violate("seLinuxOptions",
            who + " set forbidden securityContext.seLinuxOptions: " + Join(parts, "; "));
  }

  // The containers that set `key` neither themselves nor through the pod, or "".
  std::string LeavingUnset(std::string_view key) const {
    if (Has(spec_, "securityContext", key)) return "";
    return ContainersWhere([key](const Json& context) { return !Has(context, key); });
  }

  void Seccomp(bool required) {
    SortedNames types;
    if (const std::string who = UnconfiningSetters("seccompProfile", types); !who.empty()) {
      Violate("seccompProfile",
              who + " must not set securityContext.seccompProfile.type to " + QuotedList(types));
    } else if (const std::string unset = LeavingUnset("seccompProfile");
               required && !unset.empty()) {
      Violate(
          "seccompProfile",
          "pod or " + unset +
              R"( must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")");
    }
  }

  bool IsSafeSysctl(std::string_view name) const {
    constexpr std::string_view kIpV4 = "net.ipv4.";
    if (!name.starts_with(kIpV4)) return name == "kernel.shm_rmid_forced";
    name.remove_prefix(kIpV4.size());
    return IsOneOf(name, {"ip_local_port_range", "tcp_syncookies", "ping_group_range",
                          "ip_unprivileged_port_start"}) ||
           (Since(27) && name == "ip_local_reserved_ports") ||
           (Since(29) && IsOneOf(name, {"tcp_keepalive_time", "tcp_fin_timeout",
                                        "tcp_keepalive_intvl", "tcp_keepalive_probes"})) ||
           (Since(32) && IsOneOf(name, {"tcp_rmem", "tcp_wmem"}));
  }

  void Sysctls() {
    Strings names;
    for (const Json& sysctl : Items(spec_, "securityContext", "sysctls")) {
      if (!IsSafeSysctl(Text(sysctl, "name"))) names.push_back(Text(sysctl, "name"));
    }
    if (!names.empty()) Violate("forbidden sysctls", Join(names, ", "));
  }

  void HostProcess() {
    const std::string who = SettersWhere(
        [](const Json& context) { return Flag(context, "windowsOptions", "hostProcess"); });
    if (!who.empty())
      Violate("hostProcess", who + " must not set securityContext.windowsOptions.hostProcess=true");
  }

  void PrivilegeEscalation() {
    const std::string who = ContainersWhere(
        [](const Json& context) { return At(context, "allowPrivilegeEscalation") != Json(false); });
    if (who.empty()) return;
    Violate("allowPrivilegeEscalation != false",
            who + " must set securityContext.allowPrivilegeEscalation=false");
  }

  void VolumeTypes() {
    Strings names;
    SortedNames types;
    for (const Json& volume : Items(spec_, "volumes")) {
      for (const auto& [type, source] : AsEntries(volume)) {
        if (IsOneOf(type, {"name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral",
                           "image", "persistentVolumeClaim", "projected", "secret"})) {
          continue;
        }
        names.push_back(Text(volume, "name"));
        types.insert(type);
      }
    }
    if (names.empty()) return;
    Violate("restricted volume types",
            fmt::format("{} {} {}", NounAndNames("volume", names), Uses(names.size()),
                        NounAndNames("restricted volume type", types)));
  }

  void NonRoot() {
    constexpr std::string_view kReason = "runAsNonRoot != true";
    const std::string who = SettersWhere(
        [](const Json& context) { return At(context, "runAsNonRoot") == Json(false); });
    if (!who.empty()) {
      Violate(kReason, who + " must not set securityContext.runAsNonRoot=false");
    } else if (const std::string unset = LeavingUnset("runAsNonRoot"); !unset.empty()) {
      Violate(kReason, "pod or " + unset + " must set securityContext.runAsNonRoot=true");
    }
  }

  void RootUser() {
    const std::string who =
        SettersWhere([](const Json& context) { return At(context, "runAsUser") == Json(0); });
    if (!who.empty()) Violate("runAsUser=0", who + " must not set runAsUser=0");
  }

  const SecurityPolicy& policy_;
  const Json& pod_;
  const Json& spec_;
  std::vector<const Json*> containers_;
  Strings reasons_;
  Strings details_;
};

}  // namespace

std::string SecurityPolicy::ToString() const {
  return fmt::format("{}:{}", kLevelNames.at(static_cast<std::size_t>(level)),
                     minor_version ? fmt::format("v1.{}", *minor_version) : "latest");
}

SecurityPolicy NamespacePolicy(const Json& namespace_labels, std::string_view mode) {
  const std::string key = fmt::format("pod-security.kubernetes.io/{}", mode);
  SecurityPolicy policy;
  if (const Json& level = At(namespace_labels, key); !level.is_null()) {
    const auto* found = std::ranges::find(kLevelNames, AsText(level));
    if (found != kLevelNames.end()) {
      policy.level = static_cast<SecurityPolicy::Level>(found - kLevelNames.begin());
    } else if (mode == "enforce") {
      policy.level = SecurityPolicy::Level::kRestricted;
    }
  } else if (mode == "warn") {
    policy = NamespacePolicy(namespace_labels, "enforce");
  }
  if (const std::string& version = Text(namespace_labels, key + "-version"); !version.empty()) {
    policy.minor_version = version.starts_with("v1.") ? ParseInt(version.substr(3)) : std::nullopt;
  }
  return policy;
}

SecurityViolations CheckPodSecurity(const SecurityPolicy& policy, const Json& pod) {
  if (policy.level == SecurityPolicy::Level::kPrivileged) return {};
  return PodSecurityChecker(policy, pod).Run();
}

}  // namespace arcsim::schema
