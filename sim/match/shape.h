#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/types/type.h"

namespace arcsim::sim {

// What a record, or a part of one, can hold. It lets a pattern that could never match be refused.
struct Shape {
  enum class Kind {
    kAny,
    kText,
    kNumber,
    kDuration,  // Held as seconds, and written as a duration.
    kFlag,
    kLabels,  // A list of text, which a pattern for one item also matches.
    kList,
    kMap,
    kRecord,
  };

  struct Field;

  // A record with exactly these fields or, if `open`, with any others that are not near misses of
  // them.
  static Shape Record(std::string name, std::vector<Field> fields, bool open = false);
  static Shape Choice(Strings choices) {
    return {.kind = Kind::kText, .choices = std::move(choices)};
  }
  static Shape Of(const types::Type& type);

  // Null if there can be no such field.
  std::shared_ptr<const Field> FindField(const std::string& key) const;
  Strings FieldNames() const;
  // Of a list or a map.
  Shape Element() const;

  Kind kind = Kind::kAny;
  // The only texts that there are, if they are fixed.
  Strings choices;
  // A record's name in messages, and its fields: those listed, and then those of `type`.
  std::string name;
  std::vector<std::shared_ptr<const Field>> fields;
  const types::Type* type = nullptr;
  bool open = false;
};

struct Shape::Field {
  std::string name;
  Shape shape;
  // Set if the name is short for the field of that name under this one.
  std::string under;
};

// The shape of an object of this kind. A custom resource is free but for its metadata.
Shape ObjectShape(const std::string& kind);

}  // namespace arcsim::sim
