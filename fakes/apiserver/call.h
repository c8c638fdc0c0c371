#pragma once

#include <string>
#include <vector>

#include "core/net/http.h"
#include "fakes/apiserver/auth/user.h"
#include "fakes/apiserver/kinds/kind.h"
#include "fakes/apiserver/wire/request_info.h"
#include "fakes/schema/field_error.h"

namespace arcsim::apiserver {

enum class FieldValidation { kIgnore, kWarn, kStrict };

// One request on its way through the server.
struct Call {
  // Reads and checks the query of a create, update or patch.
  Status ReadWriteOptions();
  // Adds a Warning header to the reply, once.
  void Warn(std::string text);

  // The namespace that its objects are in: none for a cluster-wide kind.
  std::string_view ns() const { return kind->resource.namespaced ? std::string_view(info.ns) : ""; }
  // The object that the URL names, as stored or else null, and the 404 for that.
  SharedJson Stored() const { return kind->table->Find(ns(), info.name); }
  Status Missing() const { return NotFound(kind->Named(info.name)); }
  // The Content-Type without its parameters.
  std::string_view media_type() const;
  bool IsApply() const { return media_type() == "application/apply-patch+yaml"; }
  apply::Writer WriterAt(Time now) const;

  const Request& request;
  RequestInfo info;
  SharedUser user;
  SharedKind kind;

  bool dry_run = false;
  FieldValidation validation = FieldValidation::kWarn;

  Strings warnings;
  // What decoding dropped; it goes into the trace if the write succeeds.
  std::vector<schema::PrunedField> pruned;
};

void CheckDryRun(const Strings& values, schema::FieldErrors& errors);

}  // namespace arcsim::apiserver
