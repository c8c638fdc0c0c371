#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/base/time.h"
#include "core/types/type.h"

namespace arcsim::apply {

class Schema;

// Who writes, and through what.
struct Writer {
  std::string manager;      // The fieldManager parameter, or else ManagerFromUserAgent.
  std::string subresource;  // "" or, for instance, "status".
  Time now;
  // The kind has a status subresource, so only that can own `status`, and it cannot own `spec`.
  bool separate_status = false;
};

// "helm/3.19 (linux)" is "helm".
std::string ManagerFromUserAgent(std::string_view user_agent);

// Server-side apply, and the upkeep of metadata.managedFields, for one version of one kind.
// Immutable and cheap to copy. Making one is cheap too: its schema is read as it is needed.
class FieldManager {
 public:
  static FieldManager ForBuiltIn(const types::Type& kind);
  // `schema` is the version's openAPIV3Schema. Use shared_ptr's aliasing constructor to point into
  // the stored CRD.
  static FieldManager ForCustomResource(SharedJson schema);

  // For a create (`live` is null), an update or a patch other than apply: gives the writer the
  // fields that it changed, in `updated`'s managedFields. Call it after decoding and defaulting,
  // and before admission. It never fails, and honours managedFields that the client set or cleared.
  // As on a real server, an existing object without managedFields is not tracked, at no cost, until
  // its first apply. So not calling this on create switches tracking off for all but applied
  // objects.
  void TrackUpdate(const Json& live, Json& updated, const Writer& writer) const;

  // Merges `config` into `live` (null if there is no such object yet), drops what the writer has
  // stopped applying, and gives the result with its managedFields. That must then be decoded
  // (RoundTrip with Decoder::kUnstructured, or pruned), defaulted and validated like any write.
  // `api_version` and `kind` are the endpoint's. A failure is the server's whole answer: 409 for
  // conflicts, 400 for a wrong kind, and 500 for a config that does not fit the schema.
  Result<Json> Apply(const Json& live, const Json& config, std::string_view api_version,
                     std::string_view kind, const Writer& writer, bool force) const;

 private:
  explicit FieldManager(const types::Type* kind, SharedJson custom)
      : kind_(kind), custom_(std::move(custom)) {}
  Schema Root() const;

  const types::Type* kind_;
  SharedJson custom_;
};

// Call last, once `updated` is as it would be stored. If it differs from `live` in nothing but the
// times in managedFields, puts the old times back, so that the write is seen to change nothing.
void KeepTimesIfUnchanged(const Json& live, Json& updated);

// For a write to the scale subresource, which turned `live` into `updated` by changing the field at
// `replicas_path` (such as ".spec.replicas"): gives that field to the writer. An apply (`applied`)
// that changes a field of another manager fails with the conflict, unless forced.
Status TrackScale(const Json& live, Json& updated, std::string_view replicas_path,
                  const Writer& writer, bool applied = false, bool force = false);

}  // namespace arcsim::apply
