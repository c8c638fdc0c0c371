#include "fakes/schema/crd/compiled_schema.h"

#include <cstdint>

#include "fakes/schema/crd/schema_rules.h"
#include "fakes/schema/custom/memo.h"

namespace arcsim::schema {
namespace {

// A hash of a schema that does not read its descriptions, which are most of its bytes.
class Fingerprint {
 public:
  std::uint64_t value() const { return value_; }

  // In a `literal`, such as a default, a description is data.
  void Add(const Json& json, bool literal) {
    Mix(json.size() * 16 + static_cast<std::uint64_t>(json.type()));
    if (json.is_string()) {
      Mix(AsText(json));
    } else if (json.is_object()) {
      for (const auto& [name, member] : AsEntries(json)) {
        const std::string_view key = name;
        Mix(key);
        if (!literal && key == "description" && member.is_string()) continue;
        Add(member, literal || key == "default" || key == "enum");
      }
    } else if (json.is_array()) {
      for (const Json& item : AsItems(json)) Add(item, literal);
    } else if (json.is_boolean()) {
      Mix(static_cast<std::uint64_t>(json.get<bool>()));
    } else {
      Mix(Dump(json));
    }
  }

 private:
  void Mix(std::string_view text) { Mix(std::hash<std::string_view>()(text)); }
  void Mix(std::uint64_t part) {
    value_ = (value_ ^ part) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 29;
  }

  std::uint64_t value_ = 1;
};

std::shared_ptr<const CompiledSchema> CompileAfresh(const Json& schema) {
  Report report(schema);
  SchemaNotes notes = CheckSchema(report.root());
  return std::make_shared<const CompiledSchema>(CompileNode(schema), report.errors().empty(),
                                                notes.has_cel_rules,
                                                std::move(notes.unknown_formats));
}

}  // namespace

std::shared_ptr<const CompiledSchema> CompileSchema(const Json& schema) {
  static Memo<std::uint64_t, CompiledSchema> schemas;
  Fingerprint fingerprint;
  fingerprint.Add(schema, false);
  return schemas.Get(fingerprint.value(), [&schema] { return CompileAfresh(schema); });
}

}  // namespace arcsim::schema
