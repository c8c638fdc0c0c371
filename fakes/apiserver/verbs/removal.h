#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fakes/apiserver/kinds/kind.h"

namespace arcsim::apiserver {

// Who deletes an object, and how.
struct Deletion {
  // From a DeleteOptions object, which it checks.
  static Result<Deletion> FromOptions(const Json& options, std::string user, Time now);

  std::string user;
  Time now;
  std::optional<std::int64_t> grace_seconds;
  std::string propagation;  // "Foreground", "Background", "Orphan" or "".
  // Preconditions.
  std::optional<std::string> uid;
  std::optional<std::string> resource_version;
  bool dry_run = false;
};

struct Removal {
  SharedJson object;  // As it was stored last.
  bool gone = false;
};

// Deletes a stored object, or marks it as being deleted if finalizers or a grace period hold it.
// The caller must run admission.
Result<Removal> RemoveObject(const Kind& kind, const SharedJson& stored, const Deletion& deletion);

Status CheckPreconditions(const Kind& kind, const Json& stored, const Deletion& deletion);

// Whether an update from `old` to `updated` takes away the last thing that delayed a deletion.
bool CompletesDeletion(const Kind& kind, const Json& updated, const Json& old);

void RemoveFinalizer(Json& object, std::string_view finalizer);

}  // namespace arcsim::apiserver
