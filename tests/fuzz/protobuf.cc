#include "core/types/protobuf.h"

#include "core/types/round_trip.h"
#include "tests/fuzz/targets.h"

namespace arcsim::fuzz {

bool FuzzProtobuf(std::string_view input) {
  const types::Type* pod = types::FindKind("v1", "Pod");
  Result<Json> object = types::DecodeProtobuf(input, pod);
  if (!object.ok()) {
    ARCSIM_CHECK(object.status().code() == 400);
    return false;
  }
  // What the server does with it next.
  const types::Type* kind = types::FindKind(Text(*object, "apiVersion"), Text(*object, "kind"));
  return types::RoundTrip(kind != nullptr ? *kind : *pod, *object).ok() && !Dump(*object).empty();
}

}  // namespace arcsim::fuzz
