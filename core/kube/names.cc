#include "core/kube/names.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/encoding.h"
#include "core/base/text.h"

namespace arcsim::kube {
namespace {

constexpr std::size_t kMaxLabel = 63;
constexpr std::size_t kMaxSubdomain = 253;
constexpr std::size_t kMaxPortName = 15;

bool IsLowerLetter(char c) { return c >= 'a' && c <= 'z'; }
bool IsLowerOrDigit(char c) { return IsLowerLetter(c) || (c >= '0' && c <= '9'); }
bool IsAlphanumeric(char c) { return IsLowerOrDigit(c) || (c >= 'A' && c <= 'Z'); }
bool IsDnsCharacter(char c) { return IsLowerOrDigit(c) || c == '-'; }
bool IsNameCharacter(char c) { return IsAlphanumeric(c) || c == '-' || c == '_' || c == '.'; }

bool HasLabelForm(std::string_view text) {
  return !text.empty() && text.front() != '-' && text.back() != '-' &&
         std::ranges::all_of(text, IsDnsCharacter);
}

bool HasSubdomainForm(std::string_view text) {
  for (auto dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
    if (!HasLabelForm(text.substr(0, dot))) return false;
    text.remove_prefix(dot + 1);
  }
  return HasLabelForm(text);
}

bool HasNameForm(std::string_view text) {
  return !text.empty() && IsAlphanumeric(text.front()) && IsAlphanumeric(text.back()) &&
         std::ranges::all_of(text, IsNameCharacter);
}

Strings CheckLength(std::string_view text, std::size_t most) {
  if (text.size() <= most) return {};
  return {fmt::format("must be no more than {} characters", most)};
}

std::string FormRule(std::string_view rule, std::string_view regex,
                     std::initializer_list<std::string_view> examples) {
  return fmt::format("{} (e.g. '{}', regex used for validation is '{}')", rule,
                     fmt::join(examples, "',  or '"), regex);
}

std::string NameRule() {
  return FormRule(
      "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an "
      "alphanumeric character",
      "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]", {"MyName", "my.name", "123-abc"});
}

}  // namespace

Strings CheckDnsLabel(std::string_view text) {
  Strings problems = CheckLength(text, kMaxLabel);
  if (HasLabelForm(text)) return problems;
  problems.push_back(
      HasSubdomainForm(text)
          ? "must not contain dots"
          : FormRule("a lowercase RFC 1123 label must consist of lower case alphanumeric "
                     "characters or '-', and must start and end with an alphanumeric character",
                     "[a-z0-9]([-a-z0-9]*[a-z0-9])?", {"my-name", "123-abc"}));
  return problems;
}

Strings CheckDns1035Label(std::string_view text) {
  Strings problems = CheckLength(text, kMaxLabel);
  if (HasLabelForm(text) && IsLowerLetter(text.front())) return problems;
  problems.push_back(
      FormRule("a DNS-1035 label must consist of lower case alphanumeric characters or '-', start "
               "with an alphabetic character, and end with an alphanumeric character",
               "[a-z]([-a-z0-9]*[a-z0-9])?", {"my-name", "abc-123"}));
  return problems;
}

Strings CheckDnsSubdomain(std::string_view text) {
  Strings problems = CheckLength(text, kMaxSubdomain);
  if (HasSubdomainForm(text)) return problems;
  problems.push_back(FormRule(
      "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or "
      "'.', and must start and end with an alphanumeric character",
      R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)", {"example.com"}));
  return problems;
}

Strings CheckQualifiedName(std::string_view text) {
  Strings problems;
  if (const auto slash = text.find('/'); slash != std::string_view::npos) {
    const std::string_view prefix = text.substr(0, slash);
    text.remove_prefix(slash + 1);
    if (Contains(text, "/")) {
      return {"a qualified name " + NameRule() +
              " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"};
    }
    problems = prefix.empty() ? Strings{"must be non-empty"} : CheckDnsSubdomain(prefix);
    for (std::string& problem : problems) problem.insert(0, "prefix part ");
  }
  if (text.empty()) problems.emplace_back("name part must be non-empty");
  for (const std::string& problem : CheckLength(text, kMaxLabel)) {
    problems.push_back("name part " + problem);
  }
  if (!HasNameForm(text)) problems.push_back("name part " + NameRule());
  return problems;
}

Strings CheckLabelValue(std::string_view text) {
  Strings problems = CheckLength(text, kMaxLabel);
  if (text.empty() || HasNameForm(text)) return problems;
  problems.push_back(
      FormRule("a valid label must be an empty string or consist of alphanumeric characters, '-', "
               "'_' or '.', and must start and end with an alphanumeric character",
               "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?", {"MyValue", "my_value", "12345"}));
  return problems;
}

Strings CheckPathSegment(std::string_view text) {
  if (text == "." || text == "..") return {fmt::format("may not be '{}'", text)};
  return CheckPathSegmentPrefix(text);
}

Strings CheckPathSegmentPrefix(std::string_view text) {
  Strings problems;
  for (const std::string_view banned : {"/", "%"}) {
    if (Contains(text, banned)) problems.push_back(fmt::format("may not contain '{}'", banned));
  }
  return problems;
}

Strings CheckConfigKey(std::string_view text) {
  Strings problems = CheckLength(text, kMaxSubdomain);
  if (text.empty() || !std::ranges::all_of(text, IsNameCharacter)) {
    problems.push_back(
        FormRule("a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
                 "[-._a-zA-Z0-9]+", {"key.name", "KEY_NAME", "key-name"}));
  }
  if (text == "." || text == "..") {
    problems.push_back(fmt::format("must not be '{}'", text));
  } else if (text.starts_with("..")) {
    problems.emplace_back("must not start with '..'");
  }
  return problems;
}

Strings CheckEnvVarName(std::string_view text) {
  if (text.empty()) return {"environment variable name must be non-empty"};
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '='; })) return {};
  return {
      "a valid environment variable name must consist only of printable ASCII characters other "
      "than '='"};
}

Strings CheckPortName(std::string_view text) {
  Strings problems = CheckLength(text, kMaxPortName);
  if (text.empty() || !std::ranges::all_of(text, IsDnsCharacter)) {
    problems.emplace_back("must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)");
  }
  if (std::ranges::none_of(text, IsLowerLetter)) {
    problems.emplace_back("must contain at least one letter (a-z)");
  }
  if (Contains(text, "--")) problems.emplace_back("must not contain consecutive hyphens");
  if (text.starts_with('-') || text.ends_with('-')) {
    problems.emplace_back("must not begin or end with a hyphen");
  }
  return problems;
}

std::string SafeHash(std::string_view text) {
  constexpr std::string_view kSafeDigits = "456789bcdf";
  std::string hash = std::to_string(Fnv1a32(text));
  for (char& digit : hash) digit = kSafeDigits[digit - '0'];
  return hash;
}

}  // namespace arcsim::kube
