#include "fakes/schema/field_error.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/kube/go_text.h"

namespace arcsim::schema {
namespace {

struct KindWords {
  std::string_view reason;
  std::string_view phrase;
};

KindWords WordsFor(FieldError::Kind kind) {
  using enum FieldError::Kind;
  switch (kind) {
    case kRequired:
      return {"FieldValueRequired", "Required value"};
    case kInvalid:
      return {"FieldValueInvalid", "Invalid value"};
    case kTypeInvalid:
      return {"FieldValueTypeInvalid", "Invalid value"};
    case kDuplicate:
      return {"FieldValueDuplicate", "Duplicate value"};
    case kNotFound:
      return {"FieldValueNotFound", "Not found"};
    case kNotSupported:
      return {"FieldValueNotSupported", "Unsupported value"};
    case kForbidden:
      return {"FieldValueForbidden", "Forbidden"};
    case kTooLong:
      return {"FieldValueTooLong", "Too long"};
    case kTooMany:
      return {"FieldValueTooMany", "Too many"};
  }
  FailCheck("a known kind", __FILE__, __LINE__);
}

std::string JoinErrors(const FieldErrors& errors) {
  Strings texts;
  for (const FieldError& error : errors) texts.push_back(error.ToString());
  return kube::Aggregate(texts);
}

}  // namespace

FieldError FieldError::Required(std::string field, std::string detail) {
  return {Kind::kRequired, std::move(field), "", std::move(detail)};
}

FieldError FieldError::Invalid(std::string field, const Json& value, std::string detail) {
  return {Kind::kInvalid, std::move(field), ShowValue(value), std::move(detail)};
}

FieldError FieldError::NotSupported(std::string field, const Json& value,
                                    const Strings& supported) {
  Strings quoted;
  for (const std::string& choice : supported) quoted.push_back(Quote(choice));
  return {Kind::kNotSupported, std::move(field), ShowValue(value),
          "supported values: " + Join(quoted, ", ")};
}

FieldError FieldError::Forbidden(std::string field, std::string detail) {
  return {Kind::kForbidden, std::move(field), "", std::move(detail)};
}

std::string FieldError::Message() const {
  std::string message(WordsFor(kind).phrase);
  if (!value.empty()) message += ": " + value;
  if (!detail.empty()) message += ": " + detail;
  return message;
}

std::string FieldError::ToString() const { return field + ": " + Message(); }

std::string ShowValue(const Json& value) {
  if (value.is_string()) return Quote(AsText(value));
  if (value.is_number_float()) return kube::GoFloatText(value.get<double>());
  return kube::GoJson(value);
}

Status ToStatus(const FieldErrors& errors, std::string_view group, std::string_view kind,
                std::string_view name) {
  if (errors.empty()) return {};
  Json details = Json::object();
  if (!name.empty()) details["name"] = name;
  if (!group.empty()) details["group"] = group;
  if (!kind.empty()) details["kind"] = kind;
  for (const FieldError& error : errors) {
    Json cause = {{"reason", WordsFor(error.kind).reason}, {"message", error.Message()}};
    if (!error.field.empty()) cause["field"] = error.field;
    details["causes"].push_back(std::move(cause));
  }
  return {422, std::string(kube::kInvalid),
          fmt::format("{}{}{} {} is invalid: {}", kind, group.empty() ? "" : ".", group,
                      Quote(name), JoinErrors(errors)),
          std::move(details)};
}

}  // namespace arcsim::schema
