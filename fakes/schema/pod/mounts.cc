#include "fakes/schema/common_rules.h"
#include "fakes/schema/pod/volumes.h"

namespace arcsim::schema {
namespace {

// The server reports these at the list, without the mount's index.
void CheckMountOptions(Field list, Field mount, bool privileged) {
  const Field options = list.With(mount);
  options["subPath"].CheckIfPresent(CheckRelativePath);
  if (const Field expression = mount["subPathExpr"];
      expression.present() && mount["subPath"].present()) {
    expression.Invalid("subPathExpr and subPath are mutually exclusive");
  }
  options["subPathExpr"].CheckIfPresent(CheckRelativePath);

  const Field propagation = options["mountPropagation"];
  propagation.CheckOneOfIfPresent({"Bidirectional", "HostToContainer", "None"});
  if (propagation.text() == "Bidirectional" && !privileged) {
    propagation.Forbidden(
        "Bidirectional mount propagation is available only to privileged containers");
  }
  const Field recursive = options["recursiveReadOnly"];
  recursive.CheckOneOfIfPresent({"Disabled", "Enabled", "IfPossible"});
  if (!IsOneOf(recursive.text(), {"Enabled", "IfPossible"})) return;
  if (!mount["readOnly"].is_true())
    recursive.Forbidden("may only be specified when readOnly is true");
  if (propagation.present() && propagation.text() != "None") {
    recursive.Forbidden("may only be specified when mountPropagation is None or not specified");
  }
}

void CheckNotUsedBy(Field others, std::string_view path_key, Field name, Field path) {
  if (others.empty()) return;
  const std::string list(others.name());
  if (!FindItem(others.json(), "name", name.text()).is_null()) {
    name.Invalid("must not already exist in " + list);
  }
  if (!FindItem(others.json(), path_key, path.text()).is_null()) {
    path.Invalid("must not already exist as a path in " + list);
  }
}

void CheckDevices(Field devices, Field mounts, const PodVolumes& volumes) {
  NameSet names;
  NameSet paths;
  for (const Field device : devices.items()) {
    const Field name = device["name"];
    const Field path = device["devicePath"];
    if (name.Require() && !names.insert(name.text()).second) name.Invalid("must be unique");
    if (const auto volume = volumes.find(name.text()); volume == volumes.end()) {
      name.NotFound();
    } else if (!Has(*volume->second, "persistentVolumeClaim") &&
               !Has(*volume->second, "ephemeral")) {
      name.Invalid(
          "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode");
    }
    path.Require();
    if (!CheckNoBacksteps(path.text()).empty()) {
      path.Invalid("can not contain backsteps ('..')");
    } else if (!paths.insert(path.text()).second) {
      path.Invalid("must be unique");
    }
    CheckNotUsedBy(mounts, "mountPath", name, path);
  }
}

}  // namespace

void CheckVolumeUse(Field container, const PodVolumes& volumes) {
  const Field mounts = container["volumeMounts"];
  const Field devices = container["volumeDevices"];
  NameSet paths;
  for (const Field mount : mounts.items()) {
    const Field name = mount["name"];
    const Field path = mount["mountPath"];
    name.Require();
    if (!volumes.contains(name.text())) name.NotFound();
    path.Require();
    if (!paths.insert(path.text()).second) path.Invalid("must be unique");
    CheckNotUsedBy(devices, "devicePath", name, path);
    CheckMountOptions(mounts, mount, Flag(container.json(), "securityContext", "privileged"));
  }
  CheckDevices(devices, mounts, volumes);
}

}  // namespace arcsim::schema
