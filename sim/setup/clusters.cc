#include "sim/setup/clusters.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::setup {
namespace {

using Cluster = std::vector<Install>;

// GitHub has one scale set of a name in each runner group.
Strings GitHubIdentityOf(const Install& scale_set) {
  const std::string name = ScalarText(At(scale_set.values, "runnerScaleSetName"));
  const std::string group = Lower(Text(scale_set.values, "runnerGroup"));
  return {Lower(Trim(Text(scale_set.values, "githubConfigUrl"), "/")),
          group == "default" ? "" : group, name.empty() ? scale_set.name : name};
}

bool HasSameObjectNames(const Install& a, const Install& b) {
  return a.ns == b.ns &&
         (a.name == b.name || GitHubIdentityOf(a).back() == GitHubIdentityOf(b).back());
}

// Why two scale sets must be of different clusters, or "". Within one root, the files say that they
// are together, so what follows from that is a real finding.
std::string ReasonToKeepApart(const Install& a, const Install& b, const Install& controller) {
  const bool is_guess = a.name_assumed && a.ns.empty();
  if (a.ns == b.ns && a.name == b.name) return "have the same name";
  if (a.origin.root == b.origin.root &&
      !(is_guess && GitHubIdentityOf(a) != GitHubIdentityOf(b) && HasSameObjectNames(a, b)))
    return "";
  if (HasSameObjectNames(a, b) || GitHubIdentityOf(a) == GitHubIdentityOf(b))
    return "have the same scale set name";
  const auto differ = [](const std::string& x, const std::string& y) {
    return !x.empty() && !y.empty() && x != y;
  };
  const kube::Key account = ControllerAccountOf(a);
  const kube::Key other = ControllerAccountOf(b);
  const bool is_movable = controller.name_assumed || controller.ns.empty();
  if (is_movable && (differ(account.name, other.name) || differ(account.ns, other.ns)))
    return "name different accounts of the controller";
  if (controller.version.empty() && differ(a.version, b.version)) return "have different versions";
  return "";
}

const Install& ClosestController(const Install& scale_set,
                                 const std::vector<Install>& controllers) {
  return *std::ranges::max_element(controllers, {}, [&](const Install& controller) {
    const std::string& watched = WatchedNamespaceOf(controller);
    const kube::Key account = ControllerAccountOf(scale_set);
    const auto [same_root, root_depth, file_depth] =
        scale_set.origin.ClosenessTo(controller.origin);
    const bool watches_it = watched.empty() || scale_set.ns.empty() || watched == scale_set.ns;
    return std::tuple(
        same_root, watches_it, root_depth, !account.ns.empty() && account.ns == controller.ns,
        scale_set.form == controller.form, file_depth, scale_set.version == controller.version);
  });
}

void WarnOfOverlappingControllers(Reading& reading, const std::vector<Install>& controllers) {
  for (auto a = controllers.begin(); a != controllers.end(); ++a) {
    for (auto b = controllers.begin(); b != a; ++b) {
      const bool overlap = WatchedNamespaceOf(*a).empty() || WatchedNamespaceOf(*b).empty() ||
                           WatchedNamespaceOf(*a) == WatchedNamespaceOf(*b);
      if (a->origin.root != b->origin.root || !overlap) continue;
      reading.AddWarning(
          a->location, fmt::format("this controller and that of {} would reconcile the same scale "
                                   "sets if they were in one cluster; they are checked apart",
                                   b->location.ToString()));
    }
  }
}

}  // namespace

kube::Key ControllerAccountOf(const Install& scale_set) {
  const Json& account = At(scale_set.values, "controllerServiceAccount");
  return {Text(account, "namespace"), Text(account, "name")};
}

const std::string& WatchedNamespaceOf(const Install& controller) {
  return Text(controller.values, "flags", "watchSingleNamespace");
}

std::vector<Cluster> SortIntoClusters(Reading& reading) {
  std::vector<Install> controllers;
  std::ranges::copy_if(reading.installs, std::back_inserter(controllers), &Install::is_controller);
  WarnOfOverlappingControllers(reading, controllers);
  if (controllers.empty()) {
    controllers.push_back({{.chart = charts::Chart::kController}});
    controllers.back().name_assumed = true;
  }
  // By the index of their controller.
  std::vector<std::vector<Cluster>> clusters;
  clusters.reserve(controllers.size());
  for (const Install& controller : controllers) clusters.push_back({{controller}});
  for (const Install& scale_set : reading.installs) {
    if (scale_set.is_controller()) continue;
    const Install& controller = ClosestController(scale_set, controllers);
    std::vector<Cluster>& candidates = clusters[&controller - controllers.data()];
    std::string first_clash;
    bool is_in_one_root = false;
    const auto fitting = std::ranges::find_if(candidates, [&](const Cluster& cluster) {
      return std::none_of(cluster.begin() + 1, cluster.end(), [&](const Install& other) {
        const std::string reason = ReasonToKeepApart(scale_set, other, controller);
        if (!reason.empty() && first_clash.empty()) {
          is_in_one_root = other.origin.root == scale_set.origin.root;
          first_clash = fmt::format("the scale sets of {} and {} {}", other.files.back(),
                                    scale_set.files.back(), reason);
        }
        return !reason.empty();
      });
    });
    if (fitting != candidates.end()) {
      fitting->push_back(scale_set);
      continue;
    }
    candidates.push_back({controller, scale_set});
    const std::string remark = first_clash + ", so they are checked as if in different clusters";
    if (is_in_one_root) {
      reading.AddWarning(scale_set.location, remark);
    } else {
      reading.AddNote(remark);
    }
  }
  std::vector<Cluster> all;
  for (std::vector<Cluster>& of_one : clusters) std::ranges::move(of_one, std::back_inserter(all));
  return all;
}

}  // namespace arcsim::setup
