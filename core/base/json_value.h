#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/copy_on_write.h"

namespace arcsim {

class JsonEntries;
class JsonLiteral;

// A JSON value whose copies share their unchanged parts, so that a new version of an object costs
// only what changed. Its names are nlohmann/json's, which still does the parsing.
//
// A writable reference to a member stays valid until the member is erased or the value is sealed.
// A read-only reference is for before or after a write: it may go on showing the old value.
// Using a value as a type that it is not throws std::invalid_argument, but writing to null makes it
// an object or an array.
class Json {
 public:
  using array_t = std::vector<Json>;
  using object_t = JsonEntries;
  // In the order in which values of different types sort.
  enum class Type { kNull, kBoolean, kNumber, kObject, kArray, kString };

  Json() noexcept;
  Json(std::nullptr_t) noexcept : Json() {}
  template <std::same_as<bool> Bool>
  Json(Bool flag) : Json() {
    Become(flag);
  }
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer number) : Json() {
    Become(static_cast<std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>>(
        number));
  }
  Json(double number) noexcept;
  Json(std::string text);
  Json(std::string_view text) : Json(std::string(text)) {}
  Json(const char* text) : Json(std::string(text)) {}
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
  // For the program's own text; throws if it is malformed. ParseJson is for text from outside.
  static Json parse(std::string_view text);

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  // Lets copies share this value's parts. It ends all writable references to them.
  void Seal();
  // Whether both are one string, array or object, and so equal without a look at their contents.
  bool IsSharedWith(const Json& other) const;

  Type type() const;
  const char* type_name() const;
  bool is_null() const { return Holds<std::monostate>(); }
  bool is_boolean() const { return Holds<bool>(); }
  bool is_number() const { return is_number_integer() || is_number_float(); }
  bool is_number_integer() const { return Holds<std::int64_t>() || is_beyond_int64(); }
  bool is_beyond_int64() const { return Holds<std::uint64_t>(); }
  bool is_number_float() const { return Holds<double>(); }
  bool is_string() const { return Holds<CopyOnWrite<std::string>>(); }
  bool is_array() const { return Holds<CopyOnWrite<array_t>>(); }
  bool is_object() const { return Holds<CopyOnWrite<object_t>>(); }
  bool is_structured() const { return is_array() || is_object(); }

  // For bool, std::int64_t and double. Numbers are converted as by a cast.
  template <class Scalar>
  Scalar get() const;
  // For std::string, array_t and object_t; nullptr if the value is something else.
  template <class Held>
  const Held* get_if() const {
    const auto* held = std::get_if<CopyOnWrite<Held>>(&value_);
    return held != nullptr ? &held->Read() : nullptr;
  }
  array_t& MutableItems();
  object_t& MutableEntries();

  // The number of items or entries. Null has none, and any other scalar counts as one.
  std::size_t size() const;
  bool empty() const { return size() == 0; }

  // Adds the member, as null, if it is missing.
  Json& operator[](std::string_view key);
  // Lengthens the array with nulls if it is too short.
  Json& operator[](std::size_t index);
  // These three need the item to be there.
  const Json& operator[](std::size_t index) const;
  const Json& front() const { return (*this)[0]; }
  Json& back() { return MutableItems().at(size() - 1); }
  // The member, or nullptr if this is no object or lacks it.
  Json* Find(std::string_view key);
  const Json* Find(std::string_view key) const;
  bool contains(std::string_view key) const { return Find(key) != nullptr; }
  // Adds the member unless it is there, and returns whether it did.
  bool emplace(std::string_view key, Json value);
  // Returns whether the member was there.
  bool erase(std::string_view key);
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
  template <class Held>
  bool Holds() const {
    return std::holds_alternative<Held>(value_);
  }
  void Become(bool flag);
  void Become(std::int64_t number);
  void Become(std::uint64_t number);
  Json& Child(std::size_t index);
  const Json& Child(std::size_t index) const;
  bool Equals(const Json& other) const;
  std::partial_ordering Compare(const Json& other) const;
  [[noreturn]] void RefuseUseAs(std::string_view wanted) const;

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, CopyOnWrite<std::string>,
               CopyOnWrite<array_t>, CopyOnWrite<object_t>>
      value_;
};

template <>
bool Json::get() const;
template <>
std::int64_t Json::get() const;
template <>
double Json::get() const;

// One element between braces. Keys and inner braces are only referred to until the whole is built.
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
