#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/types/type.h"

namespace arcsim::types {

struct UnknownField {
  std::string path;     // "spec.containers[0].imagee", from the value that was passed in.
  std::string nearest;  // The field that was probably meant ("image"), or "".
  Json value;
};

// Go has two decoders, which word their errors differently.
enum class Decoder {
  kJson,  // "json: cannot unmarshal number into Go struct field ConfigMap.data of type string"
  kUnstructured,  // "cannot convert int64 to string": after a strategic patch or an apply.
};

// Makes `value` what it would be after Go decoded it into `type` and encoded it again:
//  - unknown fields are dropped, and appended to `unknown` if that is given, in path order;
//  - nulls, and empty values of omitempty fields, vanish;
//  - fields that Go always writes appear, such as `resources: {}` and `containers: null`;
//  - quantities, times and base64 take their canonical forms.
// It applies no defaults. A value of the wrong type fails with Go's bare message, and leaves
// `value` partly changed. It seals `value` first.
// `earlier` is a version of the value that has been through this. The parts that the two share are
// left as they are.
Status RoundTrip(const Type& type, Json& value, std::vector<UnknownField>* unknown = nullptr,
                 Decoder decoder = Decoder::kJson, const Json& earlier = {});

}  // namespace arcsim::types
