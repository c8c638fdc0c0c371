#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::schema {

// One thing wrong with one field of an object, as the API server reports it.
struct FieldError {
  enum class Kind {
    kRequired,
    kInvalid,
    kTypeInvalid,
    kDuplicate,
    kNotFound,
    kNotSupported,
    kForbidden,
    kTooLong,
    kTooMany,
  };

  static FieldError Required(std::string field, std::string detail = "");
  static FieldError Invalid(std::string field, const Json& value, std::string detail);
  static FieldError NotSupported(std::string field, const Json& value, const Strings& supported);
  static FieldError Forbidden(std::string field, std::string detail);

  // The message of a cause: `Invalid value: "x": must be ...`.
  std::string Message() const;
  // The same, after "field: ".
  std::string ToString() const;
  bool operator==(const FieldError&) const = default;

  Kind kind;
  std::string field;  // Such as "spec.containers[0].name".
  std::string value;  // As the message shows it, or empty if it shows none.
  std::string detail;
};

using FieldErrors = std::vector<FieldError>;

// A value as an error message shows it.
std::string ShowValue(const Json& value);

// Success if there are no errors, and otherwise the 422 Invalid with a cause for each.
Status ToStatus(const FieldErrors& errors, std::string_view group, std::string_view kind,
                std::string_view name);

}  // namespace arcsim::schema
