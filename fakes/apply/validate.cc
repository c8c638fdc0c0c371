#include "fakes/apply/validate.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "fakes/apply/field_set.h"

namespace arcsim::apply {
namespace {

// As Go's %#v writes it.
std::string GoSyntax(const Json& value) {
  if (value.is_null()) return "interface {}(nil)";
  if (value.is_string()) return Quote(AsText(value));
  if (!value.is_structured()) return kube::GoText(value);
  Strings parts;
  for (const Json& item : AsItems(value)) parts.push_back(GoSyntax(item));
  for (const auto& [key, inner] : AsEntries(value)) {
    parts.push_back(Quote(key) + ":" + GoSyntax(inner));
  }
  return fmt::format("{}{{{}}}", kube::GoTypeName(value), Join(parts, ", "));
}

// Empty if the value has the right type.
std::string TypeProblem(Schema::Takes takes, const Json& value) {
  const auto unless = [&](bool fits, std::string_view wanted) {
    return fits ? "" : fmt::format("expected {}, got &{{{}}}", wanted, kube::GoText(value));
  };
  switch (takes) {
    case Schema::Takes::kString:
      if (value.is_string()) return "";
      return fmt::format("expected string, got &value.valueUnstructured{{Value:{}}}",
                         GoSyntax(value));
    case Schema::Takes::kNumber:
      if (value.is_number()) return "";
      return fmt::format("expected numeric (int or float), got {}", kube::GoTypeName(value));
    case Schema::Takes::kBoolean:
      return unless(value.is_boolean(), "boolean");
    case Schema::Takes::kScalar:
      return unless(!value.is_structured(), "any scalar");
    case Schema::Takes::kList:
      return unless(value.is_array(), "list");
    case Schema::Takes::kMap:
      return unless(value.is_object(), "map");
    case Schema::Takes::kAnything:
      break;
  }
  return "";
}

class FitChecker {
 public:
  void Check(const Schema& schema, const Json& value, const std::string& path) {
    if (value.is_null()) return;
    if (const std::string problem = TypeProblem(schema.takes(), value); !problem.empty()) {
      return Report(path, problem);
    }
    if (value.is_array()) return CheckItems(schema, value, path);
    for (const auto& [key, inner] : AsEntries(value)) {
      const std::optional<Schema> field = schema.Find(key);
      const std::string inner_path = fmt::format("{}.{}", path, key);
      if (!field) return Report(inner_path, "field not declared in schema");
      Check(*field, inner, inner_path);
    }
  }

  Status Verdict() const {
    if (problems_.empty()) return {};
    return Status::Error((problems_.size() == 1 ? "" : "errors:\n  ") + Join(problems_, "\n  "));
  }

 private:
  void CheckItems(const Schema& schema, const Json& list, const std::string& path) {
    std::set<std::string> seen;
    for (std::size_t i = 0; i < list.size(); ++i) {
      std::string shown = fmt::format("[{}]", i);
      if (schema.IsGranular(list)) {
        const Result<std::string> step = schema.StepTo(list[i]);
        if (!step.ok()) {
          return Report(path, fmt::format("element {}: {}", i, step.status().message()));
        }
        shown = DescribeStep(*step);
        if (!seen.insert(*step).second) Report(path, "duplicate entries for key " + shown);
      }
      Check(schema.Items(), list[i], path + shown);
    }
  }

  void Report(const std::string& path, const std::string& problem) {
    problems_.push_back(path.empty() ? problem : path + ": " + problem);
  }

  Strings problems_;
};

}  // namespace

Status CheckFits(const Schema& schema, const Json& value) {
  FitChecker checker;
  checker.Check(schema, value, "");
  return checker.Verdict();
}

}  // namespace arcsim::apply
