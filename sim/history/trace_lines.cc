#include "sim/history/trace_lines.h"

#include "core/kube/merge_patch.h"
#include "sim/history/event_fields.h"
#include "sim/history/redact.h"
#include "sim/history/state.h"

namespace arcsim::sim {

Json TraceLine(Duration elapsed, const event::Any& happened) {
  Json line = Redact(ToRecord(happened));
  line["time"] = ToSeconds(elapsed);
  line["event"] = kEventNames.at(happened.index());
  const auto* change = std::get_if<event::ObjectChanged>(&happened);
  if (change == nullptr) return line;

  const kube::Object object = Latest(*change);
  line["kind"] = object.kind();
  line["namespace"] = object.ns();
  line["name"] = object.name();
  if (change->after == nullptr) return line;
  Json after = Redact(*WithoutSchemas(change->after));
  if (change->before == nullptr) {
    line["object"] = std::move(after);
  } else {
    line["patch"] = kube::MakeMergePatch(Redact(*WithoutSchemas(change->before)), after);
  }
  return line;
}

}  // namespace arcsim::sim
