#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/yaml.h"

// Placeholders that another tool fills in before Helm or the cluster sees a file: `${NAME}` for
// Flux, Terraform and envsubst, and `{{ NAME }}` for Go's and Jinja's templates.
namespace arcsim::setup {

// Replaces each placeholder that has a value or, as in `${NAME:=default}`, a default. A string that
// was only a placeholder gets the type of its new text, as it would in the file.
Json SubstituteVariables(Json value, const StringMap& variables);

// The line of the first Terraform directive, such as `%{ if }`, or 0.
int LineOfTerraformDirective(std::string_view text);
// The line of the first Go or Jinja action that does more than give one value, or 0.
int LineOfTemplateDirective(std::string_view text);

// Parses text in which placeholders may stand where YAML does not allow their braces. Those that
// `variables` has are replaced, and the others are kept as text. Throws InputError.
std::vector<YamlDocument> ParseWithPlaceholders(std::string_view text, const std::string& file,
                                                const StringMap& variables,
                                                std::vector<LineTree>* repeats);

bool HasPlaceholder(std::string_view text);

// The placeholders that had no value, as written.
struct UnknownVariables {
  // Those that got text of the right form.
  std::set<std::string> stood_in;
  // Those whose key was left out, since its type is not known. Each is "PLACEHOLDER for KEY".
  std::set<std::string> left_out;
};

// Takes the remaining placeholders out of values or a manifest, so that they are never the cause
// of a failure. Scripts keep theirs, which are the shell's.
void StandInForVariables(Json& value, UnknownVariables& unknown);
// The same for a name or a namespace.
std::string StandInForName(const std::string& name, UnknownVariables& unknown);

}  // namespace arcsim::setup
