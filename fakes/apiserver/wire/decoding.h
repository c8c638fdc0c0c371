#pragma once

#include <string_view>

#include "core/types/round_trip.h"
#include "fakes/apiserver/call.h"

// From the body of a request to an object. A failure that has no code is a bare message, which each
// verb words in its own way.
namespace arcsim::apiserver {

// The body of a create or an update, as a decoded and defaulted object of `kind`. Fields that are
// unknown or repeated are dealt with as the call's fieldValidation says.
Result<Json> DecodeObjectBody(Call& call, const Kind& kind);

// The DeleteOptions of a request, from its body or else its query.
Result<Json> DecodeDeleteOptions(const Call& call);

// A patch: YAML for an apply, and otherwise JSON. Appends a strict decoding error for each repeated
// key.
Result<SharedJson> DecodePatchBody(const Call& call, Strings& strict_errors);

// Fills in the apiVersion and kind, which a built-in object may leave out, and refuses others.
Status CheckBuiltinKind(const Kind& kind, Json& object);

// Prunes and defaults an object as decoding it would, and gives the fields that it dropped.
// What it shares with `earlier`, a stored version of it, is left as it is.
Result<std::vector<schema::PrunedField>> Normalize(const Kind& kind, Json& object,
                                                   types::Decoder decoder = types::Decoder::kJson,
                                                   const Json& earlier = {});

// Records the fields that Normalize dropped. Those and the other `strict_errors` become warnings
// or, under strict validation, a failure.
Status ApplyFieldValidation(Call& call, std::vector<schema::PrunedField> pruned,
                            Strings strict_errors);

// A built-in kind that is only sent to subresources, such as Scale or Eviction.
Kind BodyKind(const kube::Resource& resource);

}  // namespace arcsim::apiserver
