#include "sim/setup/setup.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"

namespace arcsim::setup {

bool IsScaleSet(const kube::Object& object) { return object.kind() == names::kScaleSets.kind; }

std::string Setup::ImageTagOf(const std::string& version) const {
  return world.charts.empty() ? releases::WithoutSuffix(version) : version;
}

Json AtRelease(Json value, const std::string& from, const std::string& to) {
  if (value.is_string()) {
    const std::string& text = AsText(value);
    return text == from || text.ends_with(":" + from) ? ReplaceAll(text, from, to) : text;
  }
  for (Json& part : value) part = AtRelease(std::move(part), from, to);
  return value;
}

Result<charts::Manifests> RenderInstall(const Install& install, const Setup& setup,
                                        const std::vector<kube::Object>& objects) {
  std::vector<SharedJson> deployments;
  for (const kube::Object& object : objects) {
    if (install.looks_up && names::IsControllerDeployment(object))
      deployments.push_back(object.shared());
  }
  return sim::RenderRelease(install, setup.world, deployments);
}

InputError ChartError(const Install& install, const Status& refusal) {
  // The words are the chart's, and Helm gives no line with them. So this takes the first word that
  // is the path of a value which the files have.
  static const RE2 path_pattern(R"((?:\.?[Vv]alues\.)?([A-Za-z][\w.\[\]]*[\w\]]))");
  const Location nowhere = install.LocationOf("");
  Location location = nowhere;
  re2::StringPiece rest = refusal.message();
  for (std::string path; location.ToString() == nowhere.ToString() &&
                         RE2::FindAndConsume(&rest, path_pattern, &path);)
    location = install.LocationOf(path);
  std::string message = refusal.message();
  if (!install.looks_up && Contains(message, "controllerServiceAccount")) {
    message += fmt::format(
        " The chart cannot look the controller up here ({}), since it is "
        "rendered without the cluster: set controllerServiceAccount.name and "
        ".namespace.",
        install.form);
  }
  return {location, message};
}

std::vector<kube::Object> ObjectsOf(const Setup& setup) {
  std::vector<kube::Object> objects(setup.manifests.begin(), setup.manifests.end());
  for (const Install& chart : setup.charts) {
    Result<charts::Manifests> rendered = RenderInstall(chart, setup, objects);
    if (!rendered.ok()) throw ChartError(chart, rendered.status());
    for (Json& object : rendered->objects) objects.emplace_back(Share(std::move(object)));
  }
  return objects;
}

Json NamespaceManifest(const std::string& name) {
  return {{"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", name}}}};
}

}  // namespace arcsim::setup
