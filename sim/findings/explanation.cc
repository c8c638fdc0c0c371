#include "sim/findings/explanation.h"

#include <fmt/format.h>

namespace arcsim::sim {
namespace {

void AppendScalars(const Json& value, Strings& scalars) {
  if (!value.is_structured()) scalars.push_back(value.is_string() ? AsText(value) : Dump(value));
  for (const Json& part : value) AppendScalars(part, scalars);
}

}  // namespace

Explanation Explanation::LeadingTo(Cause effect) const {
  Explanation longer = *this;
  longer.causes.insert(longer.causes.begin(), std::move(effect));
  return longer;
}

Explanation Inconclusive(Cause root, Remedy step) {
  Explanation why(std::move(root), std::move(step));
  why.inconclusive = true;
  return why;
}

Strings ValuesOf(const Cause& cause) {
  Strings values;
  if (cause.NamesObject()) values.push_back(cause.object);
  AppendScalars(cause.evidence, values);
  return values;
}

Strings ValuesOf(const Remedy& step) {
  Strings values;
  AppendScalars(step.evidence, values);
  return values;
}

std::string KindAndName(const kube::Object& object) {
  return KindAndName(object.kind(), object.key());
}

std::string KindAndName(std::string_view kind, const kube::Key& key) {
  return fmt::format("{} {}", kind, key.ToString());
}

}  // namespace arcsim::sim
