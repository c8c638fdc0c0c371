#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/copy_on_write.h"
#include "core/base/json_key.h"

namespace arcsim {

class JsonEntries;
class JsonLiteral;

// A JSON value whose copies share their unchanged parts, so that a new version of an object costs
// only what changed. Its names are nlohmann/json's, which still does the parsing.
//
// A writable reference to a member stays valid until the member is erased or the value is sealed.
// A const reference taken before a write may still show the old value, so look it up again.
// Using a value as a type that it is not throws std::invalid_argument, but writing to null makes it
// an object or an array.
class Json {
 public:
  using array_t = std::vector<Json>;
  using object_t = JsonEntries;
  // In the order in which values of different types sort.
  enum class Type { kNull, kBoolean, kNumber, kObject, kArray, kString };

  constexpr Json() noexcept : integer_(0) {}
  Json(std::nullptr_t) noexcept : Json() {}
  template <std::same_as<bool> Bool>
  Json(Bool flag) : form_(Form::kBoolean), integer_(flag ? 1 : 0) {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer number)
      : form_(std::in_range<std::int64_t>(number) ? Form::kInteger : Form::kBeyondInt64),
        integer_(static_cast<std::int64_t>(number)) {}
  Json(double number) noexcept : form_(Form::kFloat), float_(number) {}
  Json(std::string text);
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(array_t items);
  Json(object_t entries);
  // An object from a map, and an array from any other container.
  template <class Container>
    requires(!std::derived_from<Container, Json> &&
             !std::convertible_to<const Container&, std::string_view> &&
             std::ranges::input_range<const Container>)
  Json(const Container& container) : Json() {
    if constexpr (requires { typename Container::mapped_type; }) {
      MutableEntries();
      for (const auto& [key, value] : container) (*this)[key] = value;
    } else {
      MutableItems();
      for (const auto& item : container) push_back(item);
    }
  }
  // An object if each element is {"key", value}, and otherwise an array.
  Json(std::initializer_list<JsonLiteral> elements);
  static Json array(std::initializer_list<JsonLiteral> items = {});
  static Json object(std::initializer_list<JsonLiteral> entries = {});
  // For JSON literals in the code; throws if the text is malformed. Use ParseJson for input.
  static Json parse(std::string_view text);

  Json(const Json& other);
  Json(Json&& other) noexcept { TakeFrom(other); }
  Json& operator=(Json other) noexcept;
  ~Json() {
    if (form_ >= Form::kString) Release();
  }

  // Lets copies share this value's parts. It invalidates all writable references to them.
  void Seal();
  // Whether both point to one string, array or object in memory. If so they are equal, and this is
  // much cheaper to find out than with ==.
  bool IsSharedWith(const Json& other) const;
  // As IsSharedWith, but also true of equal scalars of the same type. 1 is not the same as 1.0.
  bool IsSameAs(const Json& other) const;

  Type type() const;
  const char* type_name() const;
  bool is_null() const { return form_ == Form::kNull; }
  bool is_boolean() const { return form_ == Form::kBoolean; }
  bool is_number() const { return is_number_integer() || is_number_float(); }
  bool is_number_integer() const { return form_ == Form::kInteger || is_beyond_int64(); }
  bool is_beyond_int64() const { return form_ == Form::kBeyondInt64; }
  bool is_number_float() const { return form_ == Form::kFloat; }
  bool is_string() const { return form_ == Form::kString; }
  bool is_array() const { return form_ == Form::kArray; }
  bool is_object() const { return form_ == Form::kObject; }
  bool is_structured() const { return is_array() || is_object(); }

  // For bool, std::int64_t and double. Numbers are converted as by a cast.
  template <class Scalar>
  Scalar get() const;
  // For std::string, array_t and object_t; nullptr if the value is something else.
  template <class Held>
  const Held* get_if() const {
    if constexpr (std::same_as<Held, std::string>) {
      return is_string() ? &Boxed<Held>(text_) : nullptr;
    } else if constexpr (std::same_as<Held, array_t>) {
      return is_array() ? &Boxed<Held>(items_) : nullptr;
    } else {
      return is_object() ? &Boxed<Held>(entries_) : nullptr;
    }
  }
  array_t& MutableItems();
  object_t& MutableEntries();

  // The number of items or entries. Null has none, and any other scalar counts as one.
  std::size_t size() const;
  bool empty() const { return size() == 0; }

  // Adds the member, as null, if it is missing.
  Json& operator[](const JsonKey& key);
  // Lengthens the array with nulls if it is too short.
  Json& operator[](std::size_t index);
  // These three need the item to be there.
  const Json& operator[](std::size_t index) const;
  const Json& front() const { return (*this)[0]; }
  Json& back() { return MutableItems().at(size() - 1); }
  // The member, or nullptr if this is no object or lacks it.
  Json* Find(const JsonKey& key);
  const Json* Find(const JsonKey& key) const;
  bool contains(const JsonKey& key) const { return Find(key) != nullptr; }
  // Adds the member unless it is there, and returns whether it did.
  bool emplace(const JsonKey& key, Json value);
  // Returns whether the member was there.
  bool erase(const JsonKey& key);
  void erase(std::size_t index);
  Json& push_back(Json item);
  // Sets each of `other`'s members. With `merge_objects`, two objects under one key are merged.
  void update(const Json& other, bool merge_objects = false);

  // Walks the items of an array or the values of an object. A scalar has nothing to walk.
  template <class Value>
  class Iterator {
   public:
    using value_type = Json;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(Value* parent, std::size_t index) : parent_(parent), index_(index) {}
    Value& operator*() const { return parent_->Child(index_); }
    Iterator& operator++() {
      ++index_;
      return *this;
    }
    Iterator operator++(int) { return {parent_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    Value* parent_ = nullptr;
    std::size_t index_ = 0;
  };
  Iterator<Json> begin() { return {this, 0}; }
  Iterator<Json> end() { return {this, is_structured() ? size() : 0}; }
  Iterator<const Json> begin() const { return {this, 0}; }
  Iterator<const Json> end() const { return {this, is_structured() ? size() : 0}; }

  // Numbers compare by value, so 1 equals 1.0.
  friend bool operator==(const Json& a, const Json& b) { return a.Equals(b); }
  friend std::partial_ordering operator<=>(const Json& a, const Json& b) { return a.Compare(b); }
  friend std::ostream& operator<<(std::ostream& out, const Json& value);

 private:
  friend class JsonDisposer;

  enum class Form { kNull, kBoolean, kInteger, kBeyondInt64, kFloat, kString, kArray, kObject };

  // This is a template because JsonEntries is still an incomplete type here.
  template <class Held>
  static const Held& Boxed(const CopyOnWrite<Held>& box) {
    return box.Read();
  }
  // Moves `other` into this value, which must hold nothing yet. `other` becomes null.
  void TakeFrom(Json& other) noexcept {
    form_ = std::exchange(other.form_, Form::kNull);
    if (is_string()) {
      std::construct_at(&text_, std::move(other.text_));
    } else if (is_array()) {
      std::construct_at(&items_, std::move(other.items_));
    } else if (is_object()) {
      std::construct_at(&entries_, std::move(other.entries_));
    } else if (is_number_float()) {
      float_ = other.float_;
    } else {
      integer_ = is_null() ? 0 : other.integer_;
    }
  }
  void Release() noexcept;
  Json& Child(std::size_t index);
  const Json& Child(std::size_t index) const;
  bool Equals(const Json& other) const;
  std::partial_ordering Compare(const Json& other) const;
  [[noreturn]] void ThrowWrongType(std::string_view wanted) const;

  Form form_ = Form::kNull;
  union {
    std::int64_t integer_;  // Also a boolean, and an integer beyond int64, wrapped.
    double float_;
    CopyOnWrite<std::string> text_;
    CopyOnWrite<array_t> items_;
    CopyOnWrite<object_t> entries_;
  };
};

template <>
bool Json::get() const;
template <>
std::int64_t Json::get() const;
template <>
double Json::get() const;

// One element of a braced literal such as {{"a", 1}}. To avoid copies, it only points to keys and
// nested braces, so it must not outlive the expression.
class JsonLiteral {
 public:
  JsonLiteral() = default;
  JsonLiteral(const char* text) : text_(text) {}
  JsonLiteral(std::initializer_list<JsonLiteral> elements) : elements_(elements) {}
  template <class Value>
    requires(!std::same_as<std::remove_cvref_t<Value>, JsonLiteral> &&
             !std::same_as<std::decay_t<Value>, const char*> && std::convertible_to<Value, Json>)
  JsonLiteral(Value&& value) : value_(std::forward<Value>(value)) {}

 private:
  friend class Json;

  bool IsEntry() const;
  Json Take() const;

  const char* text_ = nullptr;
  std::initializer_list<JsonLiteral> elements_;
  mutable Json value_;
};

}  // namespace arcsim
