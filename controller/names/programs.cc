#include "controller/names/programs.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "core/kube/resource.h"

namespace arcsim::names {
namespace {

// An image's name and tag, without its registry, path or digest.
std::string_view NameAndTag(std::string_view image) {
  image = image.substr(0, image.find('@'));
  return image.substr(image.rfind('/') + 1);
}

}  // namespace

std::optional<VersionedProgram> IdentifyProgram(std::string_view image, const Strings& command,
                                                const Strings& args) {
  const Strings parts = Split(NameAndTag(image), ':');
  if (parts.empty()) return std::nullopt;
  const std::string& name = parts.front();
  const std::string tag = parts.size() > 1 ? parts.back() : "latest";
  const auto has_word = [&](std::string_view word) {
    return std::ranges::count(command, word) + std::ranges::count(args, word) > 0;
  };

  if (has_word(kListenerExecutable)) return {{Program::kListener, tag}};
  const bool starts_manager = command.empty() || command.front() == kControllerExecutable;
  if (starts_manager && (name == NameAndTag(kControllerImage) || has_word(kScaleSetModeFlag))) {
    return {{Program::kController, tag}};
  }
  if (name == NameAndTag(kLegacyControllerImage)) {
    return {{Program::kLegacyController, tag.substr(tag.starts_with('v') ? 1 : 0)}};
  }
  return std::nullopt;
}

bool RunsController(const Json& pod_spec) {
  return std::ranges::any_of(Items(pod_spec, "containers"), [](const Json& container) {
    return ContainsText(At(container, "args"), kScaleSetModeFlag);
  });
}

bool RunsLegacyController(const Json& pod_spec) {
  return std::ranges::any_of(Items(pod_spec, "containers"), [](const Json& container) {
    return Contains(Text(container, "image"), NameAndTag(kLegacyControllerImage));
  });
}

bool IsControllerDeployment(const kube::Object& object) {
  return object.kind() == kube::kDeployments.kind &&
         RunsController(At(object.spec(), "template", "spec"));
}

bool HasControllerLabel(const kube::Object& deployment) {
  return deployment.label(kPartOfLabel) == kControllerApp;
}

bool IsListenerPodName(std::string_view name) { return name.ends_with(kListenerSuffix); }

}  // namespace arcsim::names
