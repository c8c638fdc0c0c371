#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/text.h"
#include "fakes/schema/field_error.h"

namespace arcsim::types {
struct Type;
}

namespace arcsim::schema {

class Report;

// Gives what is wrong with some text, or nothing. See core/kube/names.h.
using TextRule = Strings (*)(std::string_view);
using Choices = std::initializer_list<std::string_view>;
using NameSet = std::set<std::string_view>;

// A place in the object that a Report is about: its value, which is null if there is none, and
// methods to report errors in it. Its path is built only when there is an error. Pass it by value.
// Names and values given to it must outlive it.
class Field {
 public:
  // The parts, at the paths "this.name", "this[key]" and "this[index]".
  Field operator[](std::string_view name) const;
  Field Key(std::string_view key) const;
  Field Item(std::size_t index) const;
  std::vector<Field> items() const;
  // A map's entries, as by Key.
  std::vector<Field> entries() const;
  // Another value at this path, where the server names a field other than the one that it means.
  Field With(const Json& value) const { return {report_, &value, step_}; }
  Field With(Field other) const { return With(other.json()); }

  const Json& json() const { return *value_; }
  const std::string& text() const { return AsText(*value_); }
  std::int64_t integer() const { return AsInt(*value_); }
  bool is_true() const { return value_->is_boolean() && value_->get<bool>(); }
  bool is_false() const { return value_->is_boolean() && !value_->get<bool>(); }
  bool present() const { return !value_->is_null(); }
  // Whether it is absent, "", [] or {}.
  bool empty() const { return value_->is_string() ? text().empty() : value_->empty(); }
  std::size_t size() const { return value_->size(); }
  // The last name or key of its path.
  std::string_view name() const;
  std::string path() const;
  // Its built-in type, or null.
  const types::Type* type() const;
  Report& report() const { return *report_; }

  // These report an error. Those that take no value show this one as the server holds it, or "" for
  // none.
  void Required(std::string_view detail = "") const;
  void Invalid(std::string_view detail) const;
  void Invalid(const Json& value, std::string_view detail) const;
  void Forbidden(std::string_view detail) const;
  void Duplicate(std::string_view detail = "") const;
  void NotFound(std::string_view detail = "") const;
  void NotSupported(Choices supported) const;
  void TooLong(std::size_t max_bytes) const;
  void TooMany(std::size_t max_items) const;
  void AddError(FieldError::Kind kind, std::string shown, std::string_view detail) const;
  // Adds the warning "path: text".
  void Warn(std::string_view text) const;

  // Checks, which report an error unless they hold. Those that return a bool say whether they held.
  bool Require(std::string_view detail = "") const;
  void ForbidIfPresent(std::string_view detail) const;
  bool Check(TextRule rule) const;
  // Checks other text, such as a key, and shows that.
  bool Check(TextRule rule, std::string_view other) const;
  void CheckIfPresent(TextRule rule) const;
  void RequireAndCheck(TextRule rule) const;
  // Reports all that the rule finds as one error, after `preface`.
  bool CheckJoined(TextRule rule, std::string_view separator, std::string_view preface = "") const;
  void CheckOneOf(Choices choices) const;
  void CheckOneOfIfPresent(Choices choices) const;
  void RequireOneOf(Choices choices) const;
  void CheckNotNegative() const;
  void CheckBetween(std::int64_t low, std::int64_t high) const;
  // Adds its text to `seen`, where it must not be yet.
  void CheckUnique(NameSet& seen) const;
  void CheckUnchanged(const Json& before) const;

 private:
  friend class Report;

  Field(Report* report, const Json* value, std::uint32_t step)
      : report_(report), value_(value), step_(step) {}
  std::string Shown() const;

  Report* report_;
  const Json* value_;
  std::uint32_t step_;
};

// Collects the errors and warnings about one value, which must outlive it.
class Report {
 public:
  // With `type`, structs in messages are shown in the server's internal form.
  explicit Report(const Json& value, const types::Type* type = nullptr);
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;

  Field root() { return {this, value_, 0}; }
  FieldErrors& errors() { return errors_; }
  Strings& warnings() { return warnings_; }

 private:
  friend class Field;

  struct Step {
    enum class Kind : std::uint8_t { kRoot, kName, kKey, kIndex };
    Kind kind = Kind::kRoot;
    std::uint32_t parent = 0;
    std::size_t index = 0;
    std::string_view name;
  };

  Field Descend(const Step& step, const Json& value);
  std::string PathOf(std::uint32_t step) const;
  const types::Type* TypeOf(std::uint32_t step) const;

  const Json* value_;
  const types::Type* type_;
  std::vector<Step> steps_;
  FieldErrors errors_;
  Strings warnings_;
};

// The null that stands for an absent value.
const Json& Nothing();

}  // namespace arcsim::schema
