#include "core/types/round_trip.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/text_order.h"
#include "core/kube/go_text.h"
#include "core/types/scalars.h"

namespace arcsim::types {
namespace {

// The path to a value, as a linked list on the stack. It is turned into text only for an error or
// an unknown field.
struct FieldPath {
  const FieldPath* parent = nullptr;
  const Type* owner = nullptr;  // The struct, if this step is one of its fields.
  std::string_view key;
  std::optional<std::size_t> index;
};

std::string FullPath(const FieldPath* field_path) {
  if (field_path == nullptr) return "";
  const std::string before = FullPath(field_path->parent);
  if (field_path->index) return fmt::format("{}[{}]", before, *field_path->index);
  return fmt::format("{}{}{}", before, before.empty() ? "" : ".", field_path->key);
}

// Go names the innermost struct, and then every field from the outermost on.
std::string GoDestination(const FieldPath* field_path) {
  std::string path;
  std::string_view owner;
  for (; field_path != nullptr; field_path = field_path->parent) {
    if (field_path->owner == nullptr) continue;
    if (owner.empty()) owner = field_path->owner->name();
    path.insert(0, fmt::format(".{}", field_path->key));
  }
  return owner.empty() ? "value" : fmt::format("struct field {}{}", owner, path);
}

std::string_view ReflectKind(const Json& value) {
  if (value.is_structured()) return value.is_object() ? "map" : "slice";
  return kube::GoTypeName(value);
}

bool IsEmptyValue(const Json& value) {
  if (value.is_string()) return AsText(value).empty();
  if (value.is_boolean()) return !value.get<bool>();
  return value.is_number() ? value.get<double>() == 0 : value.empty();
}

bool IsLeftOut(const Field& field, const Json& value) {
  return field.IsLeftOutWhenUnset() && (value.is_null() || (!field.pointer && IsEmptyValue(value)));
}

Json ZeroValue(Shape shape) {
  switch (shape) {
    case Shape::kString:
      return "";
    case Shape::kBool:
      return false;
    case Shape::kInt32:
    case Shape::kInt64:
    case Shape::kDouble:
    case Shape::kIntOrString:
      return 0;
    case Shape::kQuantity:
      return "0";
    case Shape::kStruct:
      return Json::object();
    default:
      return nullptr;
  }
}

Status EditText(Json& value, const auto& edit) {
  std::string text = AsText(value);
  ARCSIM_TRY(edit(text));
  if (text != AsText(value)) value = std::move(text);
  return {};
}

// Whether a field's value plainly needs no change, as most do.
bool IsPlain(const Field& field, const Json& value) {
  if (field.type->shape == Shape::kString) return !AsText(value).empty();
  return field.type->shape == Shape::kTime && IsPlainTime(AsText(value));
}

bool HaveSameKeys(const Json& a, const Json& b) {
  const auto same_key = [](const auto& x, const auto& y) { return &x == &y || x.first == y.first; };
  return b.is_object() && a.size() == b.size() &&
         std::ranges::equal(AsEntries(a), AsEntries(b), same_key);
}

// Each part is visited as a copy, which is cheap for a sealed value, and written back only if it
// has changed. So a part that needs no change stays shared with the objects that it came from.
class RoundTripper {
 public:
  RoundTripper(std::vector<UnknownField>* unknown, Decoder decoder)
      : unknown_(unknown), decoder_(decoder) {}

  Status Visit(const Type& type, Json& value, const FieldPath* field_path,
               const Json* earlier = nullptr) const {
    if (value.is_null()) value = ZeroValue(type.shape);
    if (value.is_null()) return {};
    const auto expect = [&](bool fits) {
      return fits ? Status() : Mismatch(type, value, field_path);
    };
    switch (type.shape) {
      case Shape::kString:
        return expect(value.is_string());
      case Shape::kBool:
        return expect(value.is_boolean());
      case Shape::kDouble:
        return expect(value.is_number());
      case Shape::kInt32:
      case Shape::kInt64:
        return VisitInteger(type, value, field_path);
      case Shape::kBytes:
        return VisitBytes(type, value, field_path);
      case Shape::kTime:
      case Shape::kMicroTime:
        return VisitTime(type, value, field_path);
      case Shape::kQuantity:
        if (!value.is_string()) value = Dump(value);
        return EditText(value, NormalizeQuantity);
      case Shape::kIntOrString:
        return value.is_string() ? Status() : DecodeAlone(Named("int32"), value, field_path);
      case Shape::kAny:
        return {};
      case Shape::kEither:
        return VisitEither(type, value, field_path);
      case Shape::kStruct:
        return value.is_object() ? VisitStruct(type, value, field_path, earlier) : expect(false);
      case Shape::kList:
        return value.is_array() ? VisitList(type, value, field_path, earlier) : expect(false);
      case Shape::kMap:
        return value.is_object() ? VisitMap(type, value, field_path) : expect(false);
    }
    return {};
  }

 private:
  // Both the entries and the fields are sorted, so one pass finds the unknown and the missing.
  Status VisitStruct(const Type& type, Json& value, const FieldPath* field_path,
                     const Json* earlier) const {
    if (earlier != nullptr && HaveSameKeys(value, *earlier))
      return VisitChangedFields(type, value, field_path, *earlier);
    const Json given = value;
    const Json::object_t& entries = AsEntries(given);
    auto entry = entries.begin();
    // A type that a program has put together by itself has no outline.
    const bool outlined = type.outline.size() == type.fields.size();
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      const std::uint64_t next = entry != entries.end() ? JsonKey(entry->first).start() : -1;
      while (outlined && index < type.fields.size() && type.outline[index].left_out_when_unset &&
             type.outline[index].name_start < next)
        ++index;
      if (index == type.fields.size()) break;
      const Field& field = type.fields[index];
      std::strong_ordering order = std::strong_ordering::greater;
      while (entry != entries.end() && (order = CompareText(entry->first, field.name)) < 0) {
        DropUnknown(type, value, *entry++, field_path);
      }
      if (order != 0 && field.IsLeftOutWhenUnset()) continue;
      const Json* held = order == 0 ? &(entry++)->second : nullptr;
      if (held != nullptr && IsPlain(field, *held)) continue;
      const Json* before = earlier != nullptr ? earlier->Find(field.name) : nullptr;
      ARCSIM_TRY(VisitField({field_path, &type, field.name}, field, value, held, before));
    }
    while (entry != entries.end()) DropUnknown(type, value, *entry++, field_path);
    return {};
  }

  // For a struct with the same keys as its earlier version, so that no field can be missing.
  Status VisitChangedFields(const Type& type, Json& value, const FieldPath* field_path,
                            const Json& earlier) const {
    const Json given = value;
    auto earlier_entry = AsEntries(earlier).begin();
    for (const auto& entry : AsEntries(given)) {
      const Json& before = (earlier_entry++)->second;
      if (entry.second.IsSameAs(before)) continue;
      if (const Field* field = type.Find(entry.first)) {
        ARCSIM_TRY(
            VisitField({field_path, &type, field->name}, *field, value, &entry.second, &before));
      } else {
        DropUnknown(type, value, entry, field_path);
      }
    }
    return {};
  }

  // `held` is what `parent` has for the field, and `before` is what its earlier version had.
  Status VisitField(const FieldPath& step, const Field& field, Json& parent, const Json* held,
                    const Json* before) const {
    if (held != nullptr && before != nullptr && held->IsSharedWith(*before)) return {};
    Json member = held != nullptr ? *held : Json();
    if (!field.pointer || !member.is_null()) ARCSIM_TRY(Visit(*field.type, member, &step, before));
    if (IsLeftOut(field, member)) {
      parent.erase(field.name);
    } else if (held == nullptr || !member.IsSameAs(*held)) {
      parent[field.name] = std::move(member);
    }
    return {};
  }

  void DropUnknown(const Type& type, Json& value, const Json::object_t::value_type& entry,
                   const FieldPath* field_path) const {
    if (unknown_ != nullptr) {
      Strings names;
      for (const Field& field : type.fields) names.emplace_back(field.name);
      const FieldPath step{field_path, &type, entry.first};
      unknown_->push_back(
          {FullPath(&step), NearestSpelling(entry.first, names).value_or(""), entry.second});
    }
    value.erase(entry.first);
  }

  Status VisitList(const Type& type, Json& value, const FieldPath* field_path,
                   const Json* earlier) const {
    for (std::size_t index = 0; index < value.size(); ++index) {
      const bool had_item = earlier != nullptr && index < AsItems(*earlier).size();
      if (had_item && AsItems(value)[index].IsSharedWith((*earlier)[index])) continue;
      const FieldPath step{.parent = field_path, .index = index};
      Json item = AsItems(value)[index];
      ARCSIM_TRY(Visit(*type.element, item, &step));
      if (!item.IsSameAs(AsItems(value)[index])) value[index] = std::move(item);
    }
    return {};
  }

  Status VisitMap(const Type& type, Json& value, const FieldPath* field_path) const {
    const Json given = value;
    for (const auto& [key, held] : AsEntries(given)) {
      // Storage cannot tell nil bytes from none.
      Json inner = held.is_null() && type.element->shape == Shape::kBytes ? Json("") : held;
      const FieldPath step{.parent = field_path, .key = key};
      ARCSIM_TRY(Visit(*type.element, inner, &step));
      if (!inner.IsSameAs(held)) value[key] = std::move(inner);
    }
    return {};
  }

  Status VisitInteger(const Type& type, Json& value, const FieldPath* field_path) const {
    if (!value.is_number()) return Mismatch(type, value, field_path);
    const auto number = value.get<double>();
    const bool narrow = type.shape == Shape::kInt32;
    if (decoder_ == Decoder::kUnstructured) {
      // Whole numbers are converted, and overflow without complaint.
      if (value.is_number_float() && (number != std::trunc(number) || std::abs(number) >= 0x1p63)) {
        return Mismatch(type, value, field_path);
      }
      const auto wide = value.get<std::int64_t>();
      value = narrow ? static_cast<std::int32_t>(wide) : wide;
      return {};
    }
    const auto wide = value.is_number_float() ? 0 : value.get<std::int64_t>();
    const bool fits = value.is_number_integer() && (wide < 0) == (number < 0) &&
                      (!narrow || std::in_range<std::int32_t>(wide));
    return fits ? Status() : CannotUnmarshal("number " + Dump(value), type, field_path);
  }

  Status VisitBytes(const Type& type, Json& value, const FieldPath* field_path) const {
    const auto is_byte = [](const Json& item) {
      return item.is_number_integer() && std::in_range<std::uint8_t>(AsInt(item));
    };
    if (value.is_array() && std::ranges::all_of(AsItems(value), is_byte)) {
      std::string bytes;
      for (const Json& item : AsItems(value)) bytes += static_cast<char>(AsInt(item));
      value = EncodeBase64(bytes);
    }
    if (!value.is_string()) return Mismatch(type, value, field_path);
    const Status decoded = EditText(value, NormalizeBase64);
    return decoder_ == Decoder::kJson ? decoded : decoded.WithContext("error decoding from json");
  }

  Status VisitTime(const Type& type, Json& value, const FieldPath* field_path) const {
    if (!value.is_string()) return DecodeAlone(Named("string"), value, field_path);
    ARCSIM_TRY(EditText(value, [&](std::string& text) {
      return NormalizeTime(text, type.shape == Shape::kMicroTime);
    }));
    if (AsText(value).empty()) value = nullptr;
    return {};
  }

  Status VisitEither(const Type& type, Json& value, const FieldPath* field_path) const {
    for (const Field& alternative : type.declared) {
      const Shape shape = alternative.type->shape;
      if ((shape == Shape::kStruct && value.is_object()) ||
          (shape == Shape::kList && value.is_array()) ||
          (shape == Shape::kBool && value.is_boolean())) {
        return DecodeAlone(*alternative.type, value, field_path);
      }
    }
    if (type.Find("Allows") != nullptr) return Status::Error("boolean or JSON schema expected");
    value = nullptr;
    return {};
  }

  // A type with its own UnmarshalJSON starts a decoder of its own, which is not strict.
  Status DecodeAlone(const Type& type, Json& value, const FieldPath* field_path) const {
    return RoundTripper(nullptr, Decoder::kJson)
        .Visit(type, value, decoder_ == Decoder::kJson ? field_path : nullptr);
  }

  static Status CannotUnmarshal(std::string_view what, const Type& type,
                                const FieldPath* field_path) {
    return Status::Error(fmt::format("json: cannot unmarshal {} into Go {} of type {}", what,
                                     GoDestination(field_path), type.go_name));
  }

  Status Mismatch(const Type& type, const Json& value, const FieldPath* field_path) const {
    if (decoder_ == Decoder::kJson)
      return CannotUnmarshal(kube::JsonKindName(value), type, field_path);
    const auto fail = [&](std::string_view start) {
      return Status::Error(fmt::format("{} {}", start, ReflectKind(value)));
    };
    if (type.shape == Shape::kStruct) return fail("cannot restore struct from:");
    if (type.shape == Shape::kMap) return fail("cannot restore map from");
    if (type.shape == Shape::kList || type.shape == Shape::kBytes) {
      return fail("cannot restore slice from");
    }
    // Go has conversions from an integer to a string, and from a fraction to an integer.
    const bool convertible = type.shape == Shape::kString
                                 ? value.is_number_integer()
                                 : type.shape != Shape::kBool && value.is_number();
    if (convertible) {
      return Status::Error(
          fmt::format("cannot convert {} to {}", kube::GoTypeName(value), type.go_name));
    }
    return Status::Error("unrecognized type: " +
                         (type.shape == Shape::kString ? "string" : type.go_name));
  }

  std::vector<UnknownField>* unknown_;
  Decoder decoder_;
};

}  // namespace

Status RoundTrip(const Type& type, Json& value, std::vector<UnknownField>* unknown, Decoder decoder,
                 const Json& earlier) {
  value.Seal();
  if (value.IsSharedWith(earlier)) return {};
  return RoundTripper(unknown, decoder)
      .Visit(type, value, nullptr, earlier.is_null() ? nullptr : &earlier);
}

}  // namespace arcsim::types
