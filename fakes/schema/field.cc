#include "fakes/schema/field.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/types/type.h"
#include "fakes/schema/internal_form.h"

namespace arcsim::schema {

const Json& Nothing() {
  static const Json nothing;
  return nothing;
}

Report::Report(const Json& value, const types::Type* type) : value_(&value), type_(type) {
  // This is enough for a pod.
  steps_.reserve(512);
  steps_.emplace_back();
}

Field Report::Descend(const Step& step, const Json& value) {
  steps_.push_back(step);
  return {this, &value, static_cast<std::uint32_t>(steps_.size() - 1)};
}

std::string Report::PathOf(std::uint32_t step) const {
  const Step& last = steps_[step];
  if (last.kind == Step::Kind::kRoot) return "";
  const std::string parent = PathOf(last.parent);
  if (last.kind == Step::Kind::kIndex) return fmt::format("{}[{}]", parent, last.index);
  if (last.kind == Step::Kind::kKey) return fmt::format("{}[{}]", parent, last.name);
  return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", last.name);
}

const types::Type* Report::TypeOf(std::uint32_t step) const {
  const Step& last = steps_[step];
  if (last.kind == Step::Kind::kRoot) return type_;
  const types::Type* parent = TypeOf(last.parent);
  if (parent == nullptr) return nullptr;
  if (parent->element != nullptr) return parent->element;
  const types::Field* field = parent->Find(last.name);
  return field == nullptr ? nullptr : field->type;
}

Field Field::operator[](std::string_view name) const {
  return report_->Descend({Report::Step::Kind::kName, step_, 0, name}, Member(*value_, name));
}

Field Field::Key(std::string_view key) const {
  return report_->Descend({Report::Step::Kind::kKey, step_, 0, key}, Member(*value_, key));
}

Field Field::Item(std::size_t index) const {
  const Json::array_t& list = AsItems(*value_);
  return report_->Descend({Report::Step::Kind::kIndex, step_, index, {}},
                          index < list.size() ? list[index] : Nothing());
}

std::vector<Field> Field::items() const {
  std::vector<Field> parts;
  if (!value_->is_array()) return parts;
  parts.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) parts.push_back(Item(index));
  return parts;
}

std::vector<Field> Field::entries() const {
  std::vector<Field> parts;
  if (!value_->is_object()) return parts;
  parts.reserve(size());
  for (const auto& [key, value] : AsEntries(*value_)) {
    parts.push_back(report_->Descend({Report::Step::Kind::kKey, step_, 0, key}, value));
  }
  return parts;
}

std::string_view Field::name() const { return report_->steps_[step_].name; }
std::string Field::path() const { return report_->PathOf(step_); }
const types::Type* Field::type() const { return report_->TypeOf(step_); }

std::string Field::Shown() const {
  if (!present()) return Quote("");
  const types::Type* own = value_->is_structured() ? type() : nullptr;
  return own == nullptr ? ShowValue(*value_) : InternalForm(*own, *value_);
}

void Field::AddError(FieldError::Kind kind, std::string shown, std::string_view detail) const {
  report_->errors_.push_back({kind, path(), std::move(shown), std::string(detail)});
}

void Field::Required(std::string_view detail) const {
  AddError(FieldError::Kind::kRequired, "", detail);
}

void Field::Invalid(std::string_view detail) const {
  AddError(FieldError::Kind::kInvalid, Shown(), detail);
}

void Field::Invalid(const Json& value, std::string_view detail) const {
  AddError(FieldError::Kind::kInvalid, ShowValue(value), detail);
}

void Field::Forbidden(std::string_view detail) const {
  AddError(FieldError::Kind::kForbidden, "", detail);
}

void Field::Duplicate(std::string_view detail) const {
  AddError(FieldError::Kind::kDuplicate, Shown(), detail);
}

void Field::NotFound(std::string_view detail) const {
  AddError(FieldError::Kind::kNotFound, Shown(), detail);
}

void Field::NotSupported(Choices supported) const {
  FieldError error =
      FieldError::NotSupported(path(), nullptr, Strings(supported.begin(), supported.end()));
  error.value = Shown();
  report_->errors_.push_back(std::move(error));
}

void Field::TooLong(std::size_t max_bytes) const {
  AddError(FieldError::Kind::kTooLong, "",
           fmt::format("may not be more than {} byte{}", max_bytes, max_bytes == 1 ? "" : "s"));
}

void Field::TooMany(std::size_t max_items) const {
  AddError(FieldError::Kind::kTooMany, std::to_string(size()),
           fmt::format("must have at most {} item{}", max_items, max_items == 1 ? "" : "s"));
}

void Field::Warn(std::string_view text) const {
  report_->warnings_.push_back(fmt::format("{}: {}", path(), text));
}

bool Field::Require(std::string_view detail) const {
  if (empty()) Required(detail);
  return !empty();
}

void Field::ForbidIfPresent(std::string_view detail) const {
  if (present()) Forbidden(detail);
}

bool Field::Check(TextRule rule) const { return Check(rule, text()); }

bool Field::Check(TextRule rule, std::string_view other) const {
  const Strings problems = rule(other);
  for (const std::string& problem : problems) Invalid(other, problem);
  return problems.empty();
}

void Field::CheckIfPresent(TextRule rule) const {
  if (present()) Check(rule);
}

void Field::RequireAndCheck(TextRule rule) const {
  if (Require()) Check(rule);
}

bool Field::CheckJoined(TextRule rule, std::string_view separator, std::string_view preface) const {
  const Strings problems = rule(text());
  if (!problems.empty()) Invalid(std::string(preface) + Join(problems, separator));
  return problems.empty();
}

void Field::CheckOneOf(Choices choices) const {
  if (!IsOneOf(text(), choices)) NotSupported(choices);
}

void Field::CheckOneOfIfPresent(Choices choices) const {
  if (present()) CheckOneOf(choices);
}

void Field::RequireOneOf(Choices choices) const {
  if (Require()) CheckOneOf(choices);
}

void Field::CheckNotNegative() const {
  if (integer() < 0) Invalid("must be greater than or equal to 0");
}

void Field::CheckBetween(std::int64_t low, std::int64_t high) const {
  if (integer() >= low && integer() <= high) return;
  Invalid(integer(), fmt::format("must be between {} and {}, inclusive", low, high));
}

void Field::CheckUnique(NameSet& seen) const {
  if (!seen.insert(text()).second) Duplicate();
}

void Field::CheckUnchanged(const Json& before) const {
  if (*value_ == before) return;
  if (present() || before.is_string()) {
    Invalid("field is immutable");
  } else {
    Invalid(nullptr, "field is immutable");
  }
}

}  // namespace arcsim::schema
