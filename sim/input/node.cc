#include "sim/input/node.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"

namespace arcsim::sim {

std::string Brief(const Json& value) {
  constexpr std::size_t kLongest = 400;
  std::string text = value.is_string() ? Dump(value) : FormatYamlForMessage(value);
  if (text.size() <= kLongest) return text;
  std::size_t end = kLongest;
  // Not in the middle of a UTF-8 character.
  while ((text[end] & 0xc0) == 0x80) --end;
  return text.substr(0, end) + "...";
}

Node::Node(YamlDocument document, std::string file)
    : source_(std::make_shared<Source>(Source{std::move(document), std::move(file)})),
      json_(&source_->document.value),
      lines_(&source_->document.lines),
      key_(&lines_->key) {}

Node Node::Child(const Json& json, const LineTree& lines) const {
  Node child = *this;
  child.json_ = &json;
  child.lines_ = &lines;
  if (json_->is_object()) child.key_ = &lines.key;
  return child;
}

void Node::Fail(const std::string& cause) const { throw InputError(location(), cause); }

void Node::FailAsNot(std::string_view wanted) const {
  const std::string found = json().is_object()  ? "a map"
                            : json().is_array() ? json().empty() ? "an empty list" : "a list"
                            : json().is_null()  ? "nothing"
                            : json().is_boolean()
                                ? Brief(json()) + " (quote a word such as yes or off)"
                                : Brief(json());
  Fail(fmt::format("{} must be {}, not {}", key().empty() ? "the file" : "`" + key() + "`", wanted,
                   found));
}

std::vector<Node> Node::Entries() const {
  const Json& map = ToMap();
  std::vector<Node> entries;
  entries.reserve(map.size());
  for (const LineTree& part : lines_->parts) entries.push_back(Child(At(map, part.key), part));
  return entries;
}

std::optional<Node> Node::Find(std::string_view key) const {
  const Json& map = ToMap();
  const auto part = std::ranges::find(lines_->parts, key, &LineTree::key);
  if (part == lines_->parts.end()) return std::nullopt;
  return Child(At(map, key), *part);
}

Node Node::Require(std::string_view key) const {
  std::optional<Node> found = Find(key);
  if (!found)
    Fail(fmt::format("{} needs `{}`", key_->empty() ? "the file" : "`" + *key_ + "`", key));
  return *std::move(found);
}

void Node::AllowOnly(const Strings& keys) const {
  for (const Node& entry : Entries()) {
    if (std::ranges::find(keys, entry.key()) != keys.end()) continue;
    entry.Fail(fmt::format("unknown key {}{}{}", Quote(entry.key()),
                           key().empty() ? "" : " in `" + key() + "`",
                           Suggestion(entry.key(), keys)));
  }
}

Node Node::RequireOneOf(const Strings& keys) const {
  std::optional<Node> found;
  for (const Node& entry : Entries()) {
    if (std::ranges::find(keys, entry.key()) == keys.end()) continue;
    if (found) entry.Fail(fmt::format("`{}` cannot stand beside `{}`", entry.key(), found->key()));
    found = entry;
  }
  if (!found) Fail(fmt::format("`{}` needs one of {}", key(), Join(keys, ", ")));
  return *std::move(found);
}

const Json& Node::ToMap() const {
  if (!json().is_object()) FailAsNot("a map");
  return json();
}

Node Node::Without(const std::string& key) const {
  YamlDocument rest{ToMap(), *lines_};
  rest.value.erase(key);
  std::erase_if(rest.lines.parts, [&](const LineTree& part) { return part.key == key; });
  Node without(std::move(rest), source_->file);
  without.labels_ignore_case_ = labels_ignore_case_;
  return without;
}

std::vector<Node> Node::Items() const {
  if (!json().is_array()) FailAsNot("a list");
  std::vector<Node> items;
  items.reserve(json().size());
  for (std::size_t i = 0; i < json().size(); ++i)
    items.push_back(Child(json()[i], lines_->parts[i]));
  return items;
}

std::vector<Node> Node::OneOrMore() const {
  if (!json().is_array()) return {*this};
  if (json().empty()) FailAsNot("one or more values");
  return Items();
}

std::string Node::ToText() const {
  if (json().is_number_integer()) return Dump(json());
  if (AsText(json()).empty()) FailAsNot("text");
  return AsText(json());
}

Strings Node::ToTexts() const {
  Strings texts;
  for (const Node& item : json().is_array() ? Items() : OneOrMore()) texts.push_back(item.ToText());
  return texts;
}

std::string Node::ToChoice(const Strings& choices, std::string_view what) const {
  if (json().is_string() && AsText(json()).empty() && std::ranges::count(choices, "") > 0)
    return "";
  std::string text = json().is_number() ? Brief(json()) : ToText();
  if (std::ranges::find(choices, text) == choices.end()) {
    Fail(fmt::format("unknown {} {}{}", what, Quote(text), Suggestion(text, choices)));
  }
  return text;
}

bool Node::ToFlag() const {
  if (!json().is_boolean()) FailAsNot("true or false");
  return Flag(json());
}

std::int64_t Node::ToInt(std::int64_t least, std::int64_t most) const {
  if (!json().is_number_integer() || AsInt(json()) < least || AsInt(json()) > most) {
    FailAsNot(fmt::format("a whole number from {} to {}", least, most));
  }
  return AsInt(json());
}

Duration Node::ToDuration() const {
  const auto duration = json() == 0 ? Duration{} : ParseDuration(AsText(json()));
  if (!duration) FailAsNot("a duration such as 90s, 1m30s, 250ms, 2h or 1d");
  if (*duration > kLongestRun) FailAsNot("at most " + FormatDuration(kLongestRun));
  return *duration;
}

Delay Node::ToDelay() const {
  if (!json().is_object()) return ToDuration();
  AllowOnly({"min", "max", "median", "p95", "mean"});
  if (json().size() == 1 && Has(json(), "mean")) {
    return Delay::Exponential(Require("mean").ToDuration());
  }
  const bool uniform = json().contains("min") || json().contains("max");
  const Strings keys = uniform ? Strings{"min", "max"} : Strings{"median", "p95"};
  AllowOnly(keys);
  const Duration low = Require(keys[0]).ToDuration();
  const Duration high = Require(keys[1]).ToDuration();
  if (low > high) Fail(fmt::format("`{}` must not be more than `{}`", keys[0], keys[1]));
  if (uniform) return Delay::Uniform(low, high);
  if (low == Duration{}) Require("median").FailAsNot("more than 0");
  return Delay::LogNormal(low, high);
}

std::string Node::TextOr(std::string_view key, std::string fallback) const {
  const std::optional<Node> found = Find(key);
  return found ? found->ToText() : std::move(fallback);
}

std::optional<Duration> Node::FindDuration(std::string_view key) const {
  const std::optional<Node> found = Find(key);
  return found ? std::optional(found->ToDuration()) : std::nullopt;
}

}  // namespace arcsim::sim
