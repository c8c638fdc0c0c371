#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/types/type.h"

namespace arcsim::sim {

// The schema of a record, or of a part of one. With it, a pattern that could never match, such as
// one with a misspelt field, is refused when the scenario is read.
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

  // A record with exactly these fields or, if `open`, with any others that do not look like
  // misspellings of them.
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
  // The values of an enum.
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
  // For a shorthand, the field's real parent: `name` in a filter stands for `metadata.name`.
  std::string under;
};

// The shape of an object of this kind. Of a custom resource, only the metadata is known.
Shape ObjectShape(const std::string& kind);

}  // namespace arcsim::sim
