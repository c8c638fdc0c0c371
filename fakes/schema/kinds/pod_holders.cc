#include "fakes/schema/kinds/pod_holders.h"

#include "core/kube/selector.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/pod/defaults.h"

namespace arcsim::schema {

void PreparePodHolder(Json& holder, const Json& /*old*/) {
  DropDisabledPodFields(Find(holder, "spec", "template", "spec"));
}

bool CheckSelectsTemplate(Field spec) {
  const Result<kube::LabelSelector> selector =
      kube::LabelSelector::FromObject(spec["selector"].json());
  const Field labels = spec["template"]["metadata"]["labels"];
  if (selector.ok() && !selector->Matches(labels.json())) {
    labels.Invalid(labels.json(), "`selector` does not match template `labels`");
  }
  return selector.ok();
}

}  // namespace arcsim::schema
