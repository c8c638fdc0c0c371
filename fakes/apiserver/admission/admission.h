#pragma once

#include <string>
#include <string_view>

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

namespace arcsim::apiserver {

enum class Operation { kCreate, kUpdate, kDelete };

// A write that admission may change or refuse.
struct AdmissionRequest {
  // Whether it writes an object of this resource itself, and not through a subresource.
  bool Writes(std::string_view resource) const {
    return object != nullptr && call.kind->name == resource && call.info.subresource.empty();
  }
  bool Creates(std::string_view resource) const {
    return operation == Operation::kCreate && Writes(resource);
  }
  const std::string& name() const;
  Status Refuse(std::string_view why) const;

  Call& call;
  const Kind& kind;  // Of `object`, which for a subresource may not be the call's.
  Operation operation;
  Json* object = nullptr;     // Null in a deletion.
  const Json* old = nullptr;  // Null in a creation.
  bool patched = false;       // A webhook has changed the object.
};

Task<Status> RunMutatingAdmission(Backend& backend, AdmissionRequest& admission);
// Runs all validating admission except quota. Quota is checked just before the write, with no
// suspension in between.
Task<Status> RunValidatingAdmission(Backend& backend, AdmissionRequest& admission);
// Runs mutating and then validating admission.
Task<Status> RunAdmission(Backend& backend, AdmissionRequest& admission);

inline constexpr std::string_view kQuotaPlugin = "ResourceQuota";
bool IsDisabled(const Backend& backend, std::string_view plugin);

}  // namespace arcsim::apiserver
