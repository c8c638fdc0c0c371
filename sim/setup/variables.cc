#include "sim/setup/variables.h"

#include <functional>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/yaml_scalar.h"

namespace arcsim::setup {
namespace {

using Replacer = std::function<std::string(const std::string& match)>;

// `pattern` must have one group, around the whole of it.
std::string ReplaceMatches(std::string_view text, const RE2& pattern, const Replacer& replace) {
  std::string result;
  re2::StringPiece rest(text.data(), text.size());
  const char* copied_to = rest.data();
  for (re2::StringPiece match; RE2::FindAndConsume(&rest, pattern, &match);) {
    result.append(copied_to, match.data()).append(replace(std::string(match)));
    copied_to = rest.data();
  }
  return result.append(rest.data(), rest.size());
}

// What stands between braces. With a second dollar sign it is an escape, and no placeholder.
const RE2& BracedPlaceholder() {
  static const RE2 pattern(R"((\$?\{\{[^{}\n]*\}\}|\$?\$\{[^{}\n]*\}))");
  return pattern;
}

// The same, and the forms that scripts and READMEs use: $NAME, <your name> and __NAME__.
const RE2& AnyPlaceholder() {
  static const RE2 pattern(
      R"((\$?\{\{[^{}\n]*\}\}|\$?\$\{[^{}\n]*\}|\$[A-Z][A-Z0-9_]+|<[A-Za-z][\w ./:#-]*>|__[A-Z][A-Z0-9_]+__))");
  return pattern;
}

// A placeholder's value is looked up under its whole expression, and then under its last word, so
// that --var image=x gives `${var.image}` and `{{ .Values.image }}`.
std::optional<std::string> ValueOf(const std::string& placeholder, const StringMap& variables) {
  static const RE2 with_default(R"((\w+):?[-=](.*))");
  static const RE2 last_word(R"re(^[\w.]*\.(\w+)$|^\w*[eE]nv "(\w+)")re");
  static const RE2 template_default(R"re(\|\s*default\s+"?([^"|]*?)"?\s*(?:\||$))re");
  const std::string expression(Trim(placeholder, "${}~- "));
  std::string name(Trim(expression.substr(0, expression.find('|'))));
  std::string variable;
  std::optional<std::string> fallback;
  if (std::string text; RE2::FullMatch(expression, with_default, &variable, &text)) {
    name = variable;
    fallback = text;
  } else if (RE2::PartialMatch(expression, template_default, &text)) {
    fallback = text;
  }
  if (const auto found = variables.find(name); found != variables.end()) return found->second;
  if (std::string word; RE2::PartialMatch(name, last_word, &word, &variable)) {
    if (const auto found = variables.find(word + variable); found != variables.end())
      return found->second;
  }
  return fallback;
}

// Private-use characters, which YAML takes as ordinary text.
constexpr std::string_view kHiddenStart = "\uE000";
constexpr std::string_view kHiddenEnd = "\uE001";

std::string Reveal(std::string_view text) {
  static const RE2 hidden(fmt::format(R"(({}[\w-]*{}))", kHiddenStart, kHiddenEnd));
  return ReplaceMatches(text, hidden, [](const std::string& match) {
    const std::size_t length = match.size() - kHiddenStart.size() - kHiddenEnd.size();
    return DecodeBase64Url(match.substr(kHiddenStart.size(), length)).value_or(match);
  });
}

void Reveal(Json& value, LineTree& lines) {
  if (value.is_string()) value = Reveal(AsText(value));
  for (std::size_t i = 0; i < lines.parts.size(); ++i) {
    LineTree& part = lines.parts[i];
    Reveal(value.is_array() ? value[i] : value[part.key], part);
    const std::string key = Reveal(part.key);
    if (key == part.key) continue;
    Json moved = At(value, part.key);
    value.erase(part.key);
    value[key] = std::move(moved);
    part.key = key;
  }
}

int LineOfMatch(std::string_view text, const RE2& pattern) {
  re2::StringPiece match;
  if (!RE2::PartialMatch({text.data(), text.size()}, pattern, &match)) return 0;
  return 1 +
         static_cast<int>(std::ranges::count(text.substr(0, match.begin() - text.begin()), '\n'));
}

// The same placeholder always gives the same word, and different ones stay different.
std::string WordFor(const std::string& placeholder) {
  static const RE2 not_allowed("[^a-z0-9]+");
  // It is short, since a scale set's name may have only 45 characters.
  constexpr std::size_t kLongest = 8;
  std::string word = Lower(placeholder);
  RE2::GlobalReplace(&word, not_allowed, "-");
  word = Trim(word, "-");
  if (word.size() > kLongest) word = word.substr(0, kLongest - 3) + Sha256Hex(word).substr(0, 3);
  return word.empty() ? "stand-in" : word;
}

// Whether any word is a valid value under this key. `parent` is the key of the map that has it.
bool TakesAnyWord(const std::string& parent, const std::string& key) {
  static const RE2 text_key(
      "(?i).*(name|namespace|secret|secretRef|path|group|key|image|repository|url|server)|value|"
      "github_.*");
  const bool is_number = IsOneOf(key, {"fsGroup", "runAsGroup"});
  return !is_number &&
         (RE2::FullMatch(key, text_key) ||
          IsOneOf(parent, {"labels", "annotations", "nodeSelector", "matchLabels", "podLabels",
                           "podAnnotations", "data", "stringData", "volumeAttributes"}));
}

void Substitute(Json& value, const StringMap& variables, const std::string& parent,
                const std::string& key) {
  if (value.is_object()) {
    for (auto& [name, member] : value.MutableEntries()) Substitute(member, variables, key, name);
  } else {
    for (Json& item : value) Substitute(item, variables, parent, key);
  }
  const std::string& text = AsText(value);
  if (!Contains(text, "${") && !Contains(text, "{{")) return;
  const std::string replaced =
      ReplaceMatches(text, BracedPlaceholder(), [&](const std::string& match) {
        const bool is_variable = !match.starts_with("$$") && !match.starts_with("${{");
        return is_variable ? ValueOf(match, variables).value_or(match) : match;
      });
  // Whether the placeholder stood in quotes is no longer known, so it is text where text is wanted.
  const bool is_typed =
      RE2::FullMatch(text, BracedPlaceholder()) && !replaced.empty() && !TakesAnyWord(parent, key);
  value = is_typed ? ResolvePlainScalar(replaced) : Json(replaced);
}

class StandIns {
 public:
  explicit StandIns(UnknownVariables& unknown) : unknown_(unknown) {}

  std::string ForText(const std::string& text) {
    return ReplaceMatches(text, AnyPlaceholder(), [&](const std::string& placeholder) {
      if (placeholder.starts_with("$$")) return placeholder.substr(1);
      unknown_.stood_in.insert(placeholder);
      return WordFor(placeholder);
    });
  }

  // Returns whether the value can stay.
  bool Apply(Json& value, const std::string& parent, const std::string& key) {
    if (IsOneOf(key, {"command", "args"}) && value.is_array()) return true;
    if (value.is_string()) return ApplyToText(value, parent, key);
    Json kept = value.is_array() ? Json::array() : Json::object();
    for (Json item : AsItems(value)) {
      const bool is_word = IsOneOf(key, {"values", "scaleSetLabels", "noProxy"});
      if (Apply(item, key, is_word ? "value" : key)) kept.push_back(std::move(item));
    }
    for (const auto& [name, member] : AsEntries(value)) {
      Json changed = member;
      if (Apply(changed, key, name)) kept[ForText(name)] = std::move(changed);
    }
    if (value.is_structured()) value = std::move(kept);
    return true;
  }

 private:
  bool ApplyToText(Json& value, const std::string& parent, const std::string& key) {
    const std::string text(Trim(AsText(value)));
    if (Contains(text, "\n") || !HasPlaceholder(text)) return true;
    const bool is_amount = IsOneOf(parent, {"requests", "limits", "hard"}) || key == "sizeLimit";
    const bool is_whole = RE2::FullMatch(text, AnyPlaceholder());
    // These are required, and only certain values will do.
    static const Json required = {{"storage", "1Gi"},
                                  {"accessModes", "ReadWriteOnce"},
                                  {"containerPort", 8080},
                                  {"port", 8080}};
    if (Has(required, key)) {
      ForText(text);
      value = At(required, key);
    } else if (is_amount || (is_whole && !TakesAnyWord(parent, key))) {
      unknown_.left_out.insert(fmt::format("{} for {}", text, key));
      return false;
    } else if (key == "githubConfigUrl" && !text.starts_with("https://github.com/")) {
      const std::string url = ForText(text);
      value = "https://github.com/" + url.substr(url.find_last_of('/') + 1);
    } else {
      const bool is_path = IsOneOf(key, {"mountPath", "runnerMountPath"}) ||
                           (key == "path" && IsOneOf(parent, {"nfs", "hostPath"}));
      const char* start = key == "url" ? "http://" : is_path ? "/" : "";
      value = (is_whole ? start : "") + ForText(text);
    }
    return true;
  }

  UnknownVariables& unknown_;
};

}  // namespace

Json SubstituteVariables(Json value, const StringMap& variables) {
  Substitute(value, variables, "", "");
  return value;
}

int LineOfTerraformDirective(std::string_view text) {
  static const RE2 directive(R"((?m)^[^#\n]*?(%\{~?\s*(?:if|for|else|endif|endfor)\b))");
  return LineOfMatch(text, directive);
}

int LineOfTemplateDirective(std::string_view text) {
  static const RE2 directive(
      R"((\{\{-?\s*(?:if|range|with|end|define|template|include|\$\w+\s*:?=)[\s}-]|)"
      R"(\{\{[^{}\n]*\b(?:toYaml|n?indent|to_nice_yaml)\b|\{%-?\s*(?:if|for|set|include)\b))");
  return LineOfMatch(text, directive);
}

std::vector<YamlDocument> ParseWithPlaceholders(std::string_view text, const std::string& file,
                                                const StringMap& variables,
                                                std::vector<LineTree>* repeats) {
  const std::string hidden =
      ReplaceMatches(text, BracedPlaceholder(), [&](const std::string& match) {
        // Flux or helmfile may yet have a value for a variable that has a default.
        const bool is_decided = !Contains(match, ":") && !Contains(match, "|");
        const std::optional<std::string> value =
            is_decided && !match.starts_with("$$") ? ValueOf(match, variables) : std::nullopt;
        return value.value_or(
            fmt::format("{}{}{}", kHiddenStart, EncodeBase64Url(match), kHiddenEnd));
      });
  std::vector<YamlDocument> documents = ParseYaml(hidden, file, repeats);
  for (YamlDocument& document : documents) Reveal(document.value, document.lines);
  return documents;
}

bool HasPlaceholder(std::string_view text) {
  return RE2::PartialMatch({text.data(), text.size()}, AnyPlaceholder());
}

void StandInForVariables(Json& value, UnknownVariables& unknown) {
  StandIns(unknown).Apply(value, "", "");
}

std::string StandInForName(const std::string& name, UnknownVariables& unknown) {
  return StandIns(unknown).ForText(name);
}

}  // namespace arcsim::setup
