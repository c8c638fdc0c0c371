#include "core/base/json_value.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "core/base/json_entries.h"

namespace arcsim {

Json::Json(std::string text) : form_(Form::kString), text_(std::in_place, std::move(text)) {
  Seal();
}
Json::Json(array_t items) : form_(Form::kArray), items_(std::in_place, std::move(items)) {}
Json::Json(std::string_view text) : form_(Form::kString), text_(std::in_place, text) { Seal(); }
Json::Json(object_t entries) : form_(Form::kObject), entries_(std::in_place, std::move(entries)) {}

Json::Json(std::initializer_list<JsonLiteral> elements)
    : Json(std::ranges::all_of(elements, &JsonLiteral::IsEntry) ? object(elements)
                                                                : array(elements)) {}

Json Json::array(std::initializer_list<JsonLiteral> items) {
  array_t built;
  built.reserve(items.size());
  for (const JsonLiteral& item : items) built.push_back(item.Take());
  return built;
}

Json Json::object(std::initializer_list<JsonLiteral> entries) {
  Json object;
  object_t& built = object.MutableEntries();
  built.reserve(entries.size());
  for (const JsonLiteral& entry : entries) {
    if (!entry.IsEntry()) entry.Take().ThrowWrongType("a key and a value");
    const JsonLiteral* pair = entry.elements_.begin();
    built.try_emplace(pair[0].text_ != nullptr ? std::string_view(pair[0].text_)
                                               : *pair[0].value_.get_if<std::string>(),
                      pair[1].Take());
  }
  return object;
}

bool JsonLiteral::IsEntry() const {
  return elements_.size() == 2 &&
         (elements_.begin()->text_ != nullptr || elements_.begin()->value_.is_string());
}

Json JsonLiteral::Take() const {
  if (text_ != nullptr) return text_;
  return elements_.size() > 0 ? Json(elements_) : std::move(value_);
}

Json::Json(const Json& other) : form_(other.form_) {
  if (is_string()) {
    std::construct_at(&text_, other.text_);
  } else if (is_array()) {
    std::construct_at(&items_, other.items_);
  } else if (is_object()) {
    std::construct_at(&entries_, other.entries_);
  } else if (is_number_float()) {
    float_ = other.float_;
  } else {
    integer_ = is_null() ? 0 : other.integer_;
  }
}

Json& Json::operator=(Json other) noexcept {
  const Json old(std::move(*this));
  TakeFrom(other);
  return *this;
}

void Json::Release() noexcept {
  if (is_string()) {
    std::destroy_at(&text_);
  } else if (is_array()) {
    std::destroy_at(&items_);
  } else {
    std::destroy_at(&entries_);
  }
}

void Json::Seal() {
  if (is_string()) {
    text_.Seal([](const std::string&) {});
  } else if (is_object()) {
    entries_.Seal([](object_t& open) { open.Seal(); });
  } else if (is_array()) {
    items_.Seal([](array_t& open) { std::ranges::for_each(open, &Json::Seal); });
  }
}

bool Json::IsSharedWith(const Json& other) const {
  if (is_string()) return get_if<std::string>() == other.get_if<std::string>();
  if (is_object()) return get_if<object_t>() == other.get_if<object_t>();
  return is_array() && get_if<array_t>() == other.get_if<array_t>();
}

bool Json::IsSameAs(const Json& other) const {
  if (form_ != other.form_) return false;
  if (form_ >= Form::kString) return IsSharedWith(other);
  return is_null() || (is_number_float() ? float_ == other.float_ : integer_ == other.integer_);
}

Json::Type Json::type() const {
  if (is_string()) return Type::kString;
  if (is_object()) return Type::kObject;
  if (is_array()) return Type::kArray;
  if (is_number()) return Type::kNumber;
  return is_null() ? Type::kNull : Type::kBoolean;
}

const char* Json::type_name() const {
  static constexpr std::array kNames = {"null", "boolean", "number", "object", "array", "string"};
  return kNames.at(static_cast<std::size_t>(type()));
}

template <>
bool Json::get() const {
  if (!is_boolean()) ThrowWrongType("a boolean");
  return integer_ != 0;
}

template <>
std::int64_t Json::get() const {
  return is_number_integer() ? integer_ : static_cast<std::int64_t>(get<double>());
}

template <>
double Json::get() const {
  if (!is_number()) ThrowWrongType("a number");
  if (is_beyond_int64()) return static_cast<double>(static_cast<std::uint64_t>(integer_));
  return is_number_float() ? float_ : static_cast<double>(integer_);
}

Json::array_t& Json::MutableItems() {
  if (is_null()) *this = array_t();
  if (!is_array()) ThrowWrongType("an array");
  return items_.Write();
}

Json::object_t& Json::MutableEntries() {
  if (is_null()) {
    std::construct_at(&entries_, std::in_place);
    form_ = Form::kObject;
  }
  if (!is_object()) ThrowWrongType("an object");
  return entries_.Write();
}

std::size_t Json::size() const {
  if (const auto* entries = get_if<object_t>()) return entries->size();
  if (const auto* items = get_if<array_t>()) return items->size();
  return is_null() ? 0 : 1;
}

Json& Json::operator[](const JsonKey& key) { return MutableEntries().try_emplace(key)->second; }

Json& Json::operator[](std::size_t index) {
  array_t& items = MutableItems();
  if (index >= items.size()) items.resize(index + 1);
  return items[index];
}

const Json& Json::operator[](std::size_t index) const {
  if (!is_array()) ThrowWrongType("an array");
  return get_if<array_t>()->at(index);
}

Json* Json::Find(const JsonKey& key) { return contains(key) ? &(*this)[key] : nullptr; }

const Json* Json::Find(const JsonKey& key) const {
  return is_object() ? get_if<object_t>()->Find(key) : nullptr;
}

bool Json::emplace(const JsonKey& key, Json value) {
  if (contains(key)) return false;
  MutableEntries().try_emplace(key, std::move(value));
  return true;
}

bool Json::erase(const JsonKey& key) {
  if (!is_object()) ThrowWrongType("an object");
  return contains(key) && MutableEntries().erase(key);
}

void Json::erase(std::size_t index) {
  array_t& items = MutableItems();
  items.erase(items.begin() + (&items.at(index) - items.data()));
}

Json& Json::push_back(Json item) { return MutableItems().emplace_back(std::move(item)); }

void Json::update(const Json& other, bool merge_objects) {
  if (!other.is_object()) other.ThrowWrongType("an object");
  object_t& entries = MutableEntries();
  for (const auto& [key, value] : *other.get_if<object_t>()) {
    Json& own = entries.try_emplace(key)->second;
    if (merge_objects && own.is_object() && value.is_object()) {
      own.update(value, true);
    } else {
      own = value;
    }
  }
}

Json& Json::Child(std::size_t index) {
  return is_array() ? MutableItems()[index] : MutableEntries().slots()[index].Write().second;
}

const Json& Json::Child(std::size_t index) const {
  return is_array() ? (*get_if<array_t>())[index]
                    : get_if<object_t>()->slots()[index].Read().second;
}

bool Json::Equals(const Json& other) const {
  if (form_ != other.form_) return Compare(other) == 0;
  if (IsSameAs(other)) return true;
  if (is_string()) return *get_if<std::string>() == *other.get_if<std::string>();
  if (is_object()) return *get_if<object_t>() == *other.get_if<object_t>();
  if (is_array()) return *get_if<array_t>() == *other.get_if<array_t>();
  return false;
}

std::partial_ordering Json::Compare(const Json& other) const {
  if (type() != other.type() || is_null()) return type() <=> other.type();
  if (is_boolean()) return get<bool>() <=> other.get<bool>();
  if (is_string()) return *get_if<std::string>() <=> *other.get_if<std::string>();
  if (is_array()) return *get_if<array_t>() <=> *other.get_if<array_t>();
  if (is_object()) {
    const object_t& own = *get_if<object_t>();
    const object_t& others = *other.get_if<object_t>();
    return std::lexicographical_compare_three_way(own.begin(), own.end(), others.begin(),
                                                  others.end());
  }
  if (is_number_float() || other.is_number_float()) return get<double>() <=> other.get<double>();
  // Integers beyond int64 wrap to negative ones, which keeps their order among themselves.
  return std::pair(is_beyond_int64(), get<std::int64_t>()) <=>
         std::pair(other.is_beyond_int64(), other.get<std::int64_t>());
}

void Json::ThrowWrongType(std::string_view wanted) const {
  throw std::invalid_argument(fmt::format("a JSON {} was used as {}", type_name(), wanted));
}

}  // namespace arcsim
