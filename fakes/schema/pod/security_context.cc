#include "fakes/schema/pod/security_context.h"

#include <limits>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/internal_form.h"
#include "fakes/schema/pod/containers.h"

namespace arcsim::schema {
namespace {

void CheckUserOrGroupId(Field id) { id.CheckBetween(0, std::numeric_limits<std::int32_t>::max()); }

void CheckProfileType(Field profile) {
  const Field type = profile["type"];
  if (type.Require(fmt::format("type is required when {} is set", profile.name()))) {
    type.CheckOneOf({"Localhost", "RuntimeDefault", "Unconfined"});
  }
}

void CheckSeccomp(Field profile) {
  if (!profile.present()) return;
  CheckProfileType(profile);
  const Field file = profile["localhostProfile"];
  if (profile["type"].text() != "Localhost") {
    if (!file.present()) return;
    file.AddError(FieldError::Kind::kInvalid,
                  InternalForm(types::Named("core.v1.SeccompProfile"), profile.json()),
                  "can only be set when seccomp type is Localhost");
  } else if (file.present()) {
    file.Check(CheckRelativePath);
  } else {
    file.Required("must be set when seccomp type is Localhost");
  }
}

void CheckAppArmor(Field profile) {
  if (!profile.present()) return;
  CheckProfileType(profile);
  const Field name = profile["localhostProfile"];
  const std::string& type = profile["type"].text();
  if (type == "Localhost") {
    name.Require("must be set when AppArmor type is Localhost");
    if (Trim(name.text()) != name.text()) name.Invalid("must not be padded with whitespace");
  } else if (name.present() && IsOneOf(type, {"RuntimeDefault", "Unconfined"})) {
    name.Invalid("can only be set when AppArmor type is Localhost");
  }
}

void CheckWindowsOptions(Field options) {
  if (!options.present()) return;
  options["gmsaCredentialSpecName"].CheckIfPresent(kube::CheckDnsSubdomain);
  for (const Field text : {options["gmsaCredentialSpec"], options["runAsUserName"]}) {
    if (text.present() && text.empty()) {
      text.Invalid(fmt::format("{} cannot be an empty string", text.name()));
    }
  }
}

bool IsIpcSysctl(std::string_view name) {
  return name == "kernel.sem" || name.starts_with("kernel.shm") || name.starts_with("kernel.msg") ||
         name.starts_with("fs.mqueue.");
}

void CheckSysctls(Field sysctls, const Json& spec) {
  NameSet seen;
  for (const Field sysctl : sysctls.items()) {
    static const RE2 form(
        R"(^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$)");
    const Field name = sysctl["name"];
    if (!name.Require()) continue;
    if (name.text().size() > 253 || !RE2::FullMatch(name.text(), form)) {
      name.Invalid("must have at most 253 characters and match regex " + form.pattern());
    } else {
      name.CheckUnique(seen);
    }
    const std::string dotted = ReplaceAll(name.text(), "/", ".");
    if (Flag(spec, "hostNetwork") && dotted.starts_with("net.")) {
      name.Invalid("may not be specified when 'hostNetwork' is true");
    } else if (Flag(spec, "hostIPC") && IsIpcSysctl(dotted)) {
      name.Invalid("may not be specified when 'hostIPC' is true");
    }
  }
}

void CheckHostProcesses(Field spec, const std::vector<Field>& containers) {
  const Json& for_pod = At(spec.json(), "securityContext", "windowsOptions", "hostProcess");
  std::size_t count = 0;
  for (const Field container : containers) {
    const Field own = container["securityContext"]["windowsOptions"]["hostProcess"];
    if (own.present() && !for_pod.is_null() && own.json() != for_pod) {
      own.Invalid("pod hostProcess value must be identical if both are specified, was " +
                  Dump(for_pod));
    }
    if (own.present() ? own.is_true() : Flag(for_pod)) ++count;
  }
  if (count == 0) return;
  if (count != containers.size()) {
    spec.Invalid("",
                 "If pod contains any hostProcess containers then all containers must be "
                 "HostProcess containers");
  }
  if (const Field network = spec["hostNetwork"]; !network.is_true()) {
    network.Invalid(false, "hostNetwork must be true if pod contains any hostProcess containers");
  }
}

void ForbidEach(Field holder, Choices keys, std::string_view detail) {
  for (const std::string_view key : keys) holder[key].ForbidIfPresent(detail);
}

}  // namespace

Json AnnotatedProfile(std::string_view annotation) {
  constexpr std::string_view kLocal = "localhost/";
  if (annotation == "unconfined") return {{"type", "Unconfined"}};
  if (annotation == "runtime/default") return {{"type", "RuntimeDefault"}};
  if (!annotation.starts_with(kLocal)) return nullptr;
  return {{"type", "Localhost"}, {"localhostProfile", annotation.substr(kLocal.size())}};
}

void CheckContainerSecurity(Field context, const Json& spec) {
  if (context.empty()) return;
  CheckUserOrGroupId(context["runAsUser"]);
  CheckUserOrGroupId(context["runAsGroup"]);
  const Field proc_mount = context["procMount"];
  proc_mount.CheckOneOfIfPresent({"Default", "Unmasked"});
  if (proc_mount.text() == "Unmasked" && At(spec, "hostUsers") != Json(false)) {
    proc_mount.Invalid("`hostUsers` must be false to use `Unmasked`");
  }
  CheckSeccomp(context["seccompProfile"]);
  if (context["allowPrivilegeEscalation"].is_false()) {
    const std::string conflict = "cannot set `allowPrivilegeEscalation` to false and ";
    if (context["privileged"].is_true()) context.Invalid(conflict + "`privileged` to true");
    if (ContainsText(At(context.json(), "capabilities", "add"), "CAP_SYS_ADMIN")) {
      context.Invalid(conflict + "`capabilities.Add` CAP_SYS_ADMIN");
    }
  }
  CheckWindowsOptions(context["windowsOptions"]);
  CheckAppArmor(context["appArmorProfile"]);
}

void CheckPodSecurityContext(Field spec) {
  const Field context = spec["securityContext"];

  for (const std::string_view key : {"fsGroup", "runAsUser", "runAsGroup"}) {
    CheckUserOrGroupId(context[key]);
  }
  for (const Field group : context["supplementalGroups"].items()) CheckUserOrGroupId(group);
  if (const Field share = context.With(spec)["shareProcessNamespace"];
      share.is_true() && spec["hostPID"].is_true()) {
    share.Invalid("ShareProcessNamespace and HostPID cannot both be enabled");
  }
  CheckSysctls(context["sysctls"], spec.json());
  context["fsGroupChangePolicy"].CheckOneOfIfPresent({"Always", "OnRootMismatch"});
  CheckSeccomp(context["seccompProfile"]);
  CheckWindowsOptions(context["windowsOptions"]);
  CheckAppArmor(context["appArmorProfile"]);
  context["supplementalGroupsPolicy"].CheckOneOfIfPresent({"Merge", "Strict"});
  context["seLinuxChangePolicy"].CheckOneOfIfPresent({"Recursive"});
}

void CheckHostSharing(Field spec) {
  const std::vector<Field> containers = AllContainers(spec);
  CheckHostProcesses(spec, containers);
  if (!spec["hostUsers"].is_false()) return;
  constexpr std::string_view kDetail = "when `hostUsers` is false";
  spec["hostNetwork"].ForbidIfPresent(kDetail);
  spec["HostPID"].With(spec["hostPID"]).ForbidIfPresent(kDetail);
  spec["HostIPC"].With(spec["hostIPC"]).ForbidIfPresent(kDetail);
  for (const Field container : containers) container["volumeDevices"].ForbidIfPresent(kDetail);
}

void CheckOperatingSystem(Field spec) {
  const Field os = spec["os"];
  if (!os.present() || !os["name"].Require()) return;
  os.With(os["name"]).CheckOneOf({"linux", "windows"});
  if (os["name"].text() == "linux") {
    std::vector<Field> holders = AllContainers(spec);
    holders.insert(holders.begin(), spec);
    for (const Field holder : holders) {
      holder["securityContext"]["windowsOptions"].ForbidIfPresent(
          "windows options cannot be set for a linux pod");
    }
  } else if (os["name"].text() == "windows") {
    constexpr std::string_view kDetail = "cannot be set for a windows pod";
    ForbidEach(spec, {"hostUsers", "hostPID", "hostIPC", "shareProcessNamespace"}, kDetail);
    ForbidEach(spec["securityContext"],
               {"appArmorProfile", "seLinuxOptions", "seccompProfile", "fsGroup",
                "fsGroupChangePolicy", "sysctls", "runAsUser", "runAsGroup", "supplementalGroups",
                "supplementalGroupsPolicy", "seLinuxChangePolicy"},
               kDetail);
    for (const Field container : AllContainers(spec)) {
      ForbidEach(container["securityContext"],
                 {"appArmorProfile", "seLinuxOptions", "seccompProfile", "capabilities",
                  "readOnlyRootFilesystem", "privileged", "allowPrivilegeEscalation", "procMount",
                  "runAsUser", "runAsGroup"},
                 kDetail);
    }
  }
}

void CheckProfileAnnotations(Field annotations, Field spec) {
  for (const Field annotation : annotations.entries()) {
    const std::string_view key = annotation.name();
    const std::string& profile = annotation.text();
    if ((key == kPodSeccomp || key.starts_with(kSeccompPrefix)) && profile != "docker/default" &&
        AnnotatedProfile(profile).is_null()) {
      annotations[key].Invalid("must be a valid seccomp profile");
    }
    if (!key.starts_with(kAppArmorPrefix)) continue;
    const std::string_view name = key.substr(kAppArmorPrefix.size());
    const auto is_named = [name](Field container) { return container["name"].text() == name; };
    if (std::ranges::none_of(AllContainers(spec), is_named)) {
      annotation.Invalid(name, "container not found");
    }
    if (!profile.empty() && AnnotatedProfile(profile).is_null()) {
      annotation.Invalid("invalid AppArmor profile name: " + Quote(profile));
    }
  }
}

}  // namespace arcsim::schema
