#include "core/types/type.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/base/check.h"
#include "core/base/json_key.h"
#include "core/base/text.h"
#include "core/base/text_index.h"
#include "core/base/text_order.h"

namespace arcsim::types {

// The contents of table.txt.
std::string_view TableText();

namespace {

struct ShapeName {
  std::string_view word;
  Shape shape;
};
// The first few are primitive types too.
constexpr std::size_t kPrimitiveCount = 6;
constexpr std::array<ShapeName, 15> kShapeNames = {{{"string", Shape::kString},
                                                    {"bool", Shape::kBool},
                                                    {"int32", Shape::kInt32},
                                                    {"int64", Shape::kInt64},
                                                    {"float64", Shape::kDouble},
                                                    {"bytes", Shape::kBytes},
                                                    {"time", Shape::kTime},
                                                    {"microtime", Shape::kMicroTime},
                                                    {"quantity", Shape::kQuantity},
                                                    {"intorstring", Shape::kIntOrString},
                                                    {"any", Shape::kAny},
                                                    {"either", Shape::kEither},
                                                    {"struct", Shape::kStruct},
                                                    {"list", Shape::kList},
                                                    {"map", Shape::kMap}}};

// Removes and gives what comes before the next separator.
std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

// "core.v1.Pod" is "v1.Pod" to Go, and "[]core.v1.Pod" is "[]v1.Pod".
std::string GoName(std::string_view name) {
  if (name.starts_with("[]")) return "[]" + GoName(name.substr(2));
  if (name.starts_with("{}")) return "map[string]" + GoName(name.substr(2));
  if (name == "bytes") return "[]uint8";
  if (name.find('.') != name.rfind('.')) TakeUntil(name, '.');
  return std::string(name);
}

void SetFlag(Field& field, std::string_view value) {
  const std::string_view flag = TakeUntil(value, '=');
  field.omit_empty |= flag == "omitempty";
  field.omit_zero |= flag == "omitzero";
  field.required |= flag == "required";
  field.patch_merge |= flag == "merge";
  field.patch_replace |= flag == "replace";
  field.retain_keys |= flag == "retainKeys";
  field.atomic |= flag == "atomic";
  if (flag == "default") field.default_json = value;
  if (flag == "mergeKey") field.merge_key = value;
  if (flag == "set") field.list_type = ListType::kSet;
  if (flag == "listKeys") {
    field.list_type = ListType::kMap;
    while (!value.empty()) field.list_keys.push_back(TakeUntil(value, ','));
  }
}

void TakeInFields(const Type& from, std::vector<Field>& fields) {
  for (const Field& field : from.declared) {
    if (field.name.empty()) {
      TakeInFields(*field.type, fields);
    } else {
      fields.push_back(field);
    }
  }
}

class Table {
 public:
  static const Table& Get() {
    static const Table table(TableText());
    return table;
  }

  const Type& Named(std::string_view name) const {
    const auto found = types_.find(name);
    ARCSIM_CHECK(found != types_.end());
    return found->second;
  }

  const Type* FindKind(std::string_view api_version, std::string_view kind) const {
    const auto versions = kinds_.find(kind);
    if (versions == kinds_.end()) return nullptr;
    const auto found = versions->second.find(api_version);
    return found == versions->second.end() ? nullptr : found->second;
  }

 private:
  explicit Table(std::string_view text) {
    for (const auto& [word, shape] : std::span(kShapeNames).first(kPrimitiveCount)) {
      Use(word).shape = shape;
    }
    while (!text.empty()) ReadLine(TakeUntil(text, '\n'));
    for (auto& [name, type] : types_) {
      TakeInFields(type, type.fields);
      std::ranges::sort(type.fields, {}, &Field::name);
      for (const Field& field : type.fields)
        type.outline.push_back({JsonKey(field.name).start(), field.IsLeftOutWhenUnset()});
    }
  }

  // A type may be used before the line that describes it.
  Type& Use(std::string_view name) {
    const auto [entry, added] = types_.try_emplace(name);
    Type& type = entry->second;
    if (!added) return type;
    type.go_name = GoName(name);
    if (name.starts_with("[]") || name.starts_with("{}")) {
      type.shape = name.starts_with("[]") ? Shape::kList : Shape::kMap;
      type.element = &Use(name.substr(2));
    }
    return type;
  }

  void ReadLine(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return;
    if (line.starts_with(' ')) return ReadField(Trim(line));
    const std::string_view keyword = TakeUntil(line, ' ');
    const std::string_view name = TakeUntil(line, ' ');
    if (keyword == "package") {
      prefix_ = TakeUntil(line, ' ');
      api_version_ = line;
      return;
    }
    current_ = &Use(name);
    current_->shape = std::ranges::find(kShapeNames, keyword, &ShapeName::word)->shape;
    current_->full_name = std::string(prefix_).append(name.substr(name.rfind('.')));
    while (!line.empty()) {
      const std::string_view word = TakeUntil(line, ' ');
      if (word == "kind") {
        current_->api_version = api_version_;
        kinds_[current_->name()][api_version_] = current_;
      } else if (word == "atomic") {
        current_->atomic = true;
      } else {
        current_->element = &Use(word);
      }
    }
  }

  void ReadField(std::string_view line) {
    Field& field = current_->declared.emplace_back();
    if (const std::string_view name = TakeUntil(line, ' '); name != "-") field.name = name;
    field.number = static_cast<std::uint32_t>(ParseInt(TakeUntil(line, ' ')).value_or(0));
    field.pointer = line.starts_with('*');
    field.type = &Use(TakeUntil(line, ' ').substr(field.pointer ? 1 : 0));
    while (!line.empty()) SetFlag(field, TakeUntil(line, ' '));
  }

  std::unordered_map<std::string_view, Type> types_;
  TextIndex<std::map<std::string_view, const Type*>, std::string_view> kinds_;
  // Where reading has got to.
  std::string_view prefix_;
  std::string_view api_version_;
  Type* current_ = nullptr;
};

}  // namespace

const Field* Type::Find(std::string_view field_name) const {
  const auto found = std::ranges::lower_bound(fields, field_name, TextLess(), &Field::name);
  return found != fields.end() && found->name == field_name ? &*found : nullptr;
}

bool Field::IsLeftOutWhenUnset() const {
  // These are the shapes that omitempty applies to when they are not pointers.
  const bool can_be_empty =
      type->shape <= Shape::kBytes || type->shape == Shape::kList || type->shape == Shape::kMap;
  return omit_zero || (omit_empty && (pointer || can_be_empty));
}

const Type* FindKind(std::string_view api_version, std::string_view kind) {
  return Table::Get().FindKind(kind == "DeleteOptions" ? "v1" : api_version, kind);
}

const Type& Named(std::string_view name) { return Table::Get().Named(name); }

}  // namespace arcsim::types
