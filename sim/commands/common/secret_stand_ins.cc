#include "sim/commands/common/secret_stand_ins.h"

#include "sim/commands/common/job_run.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"
#include "sim/setup/stand_in_references.h"

namespace arcsim::sim {
namespace {

// Charts, files and patches can all name or make a Secret, so the sure way to know is to play the
// steps that write objects. An object is here once for each write.
std::vector<kube::Object> ObjectsWrittenBy(Scenario scenario) {
  for (Step& step : scenario.steps) {
    const auto kind = std::ranges::find(StepKinds(), step.verb, &StepKind::verb);
    if (kind == StepKinds().end() || !kind->makes_requests) Skip(step);
    step.error.reset();
    step.action = [action = step.action](StepContext& context, kube::Client& client) {
      try {
        std::ignore = action(context, client);
      } catch (const ScenarioFailure&) {
        // It needed what a skipped step would have brought about, and the later ones may not.
        return Status();
      }
      return Status();
    };
  }
  std::vector<kube::Object> objects;
  Simulate(scenario, {.keep_digest = false, .observe = [&](Time, const event::Any& happened) {
                        const auto* change = std::get_if<event::ObjectChanged>(&happened);
                        if (change != nullptr && change->after != nullptr)
                          objects.emplace_back(change->after);
                      }});
  return objects;
}

}  // namespace

void AddSecretStandIns(Scenario& scenario) {
  setup::Setup made;
  setup::AddStandInsForReferences(ObjectsWrittenBy(scenario), made);
  std::vector<SharedJson> manifests;
  for (const SharedJson& manifest : made.manifests) {
    const kube::Object object(manifest);
    if (object.kind() != kube::kSecrets.kind) continue;
    manifests.push_back(Share(setup::NamespaceManifest(object.ns())));
    manifests.push_back(manifest);
    scenario.notes.push_back(setup::StandInNote(object.kind(), object.key()));
  }
  if (manifests.empty()) return;
  for (const reports::Warning& warning : made.warnings) scenario.notes.push_back(warning.Text());
  DoFirst(scenario, [manifests](StepContext& context, kube::Client& /*client*/) -> Status {
    World& world = context.world();
    for (const SharedJson& manifest : manifests)
      ARCSIM_TRY(context.Await(world.applier().CreateIfAbsent(world.admin(), manifest)));
    return {};
  });
}

}  // namespace arcsim::sim
