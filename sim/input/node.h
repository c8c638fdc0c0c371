#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"
#include "core/base/yaml.h"
#include "core/runtime/random.h"

namespace arcsim::sim {

// A value in a user's file, which knows where it stands. Every reader here throws InputError, with
// the file, the line and the key, if the value is not what was asked for.
class Node {
 public:
  Node(YamlDocument document, std::string file);

  const Json& json() const { return *json_; }
  // The key that it stands under; for an item, that of its list.
  const std::string& key() const { return *key_; }
  Location location() const { return {source_->file, lines_->line}; }

  // Whether GitHub's labels in a filter under this node match in any case. The scenario's format
  // decides that, and every part of the node inherits it.
  bool labels_ignore_case() const { return labels_ignore_case_; }
  void set_labels_ignore_case(bool ignore) { labels_ignore_case_ = ignore; }

  [[noreturn]] void Fail(const std::string& cause) const;
  // "`key` must be <wanted>, not <what it is>".
  [[noreturn]] void FailAsNot(std::string_view wanted) const;

  // Maps. Entries come in the order written.
  std::vector<Node> Entries() const;
  std::optional<Node> Find(std::string_view key) const;
  Node Require(std::string_view key) const;
  void AllowOnly(const Strings& keys) const;
  // The entry under the only one of `keys` that the map has.
  Node RequireOneOf(const Strings& keys) const;
  const Json& ToMap() const;
  Node Without(const std::string& key) const;

  std::vector<Node> Items() const;
  // The items of a list, or else the value itself.
  std::vector<Node> OneOrMore() const;

  // Text that is not empty. A whole number will do, since names may look like one.
  std::string ToText() const;
  Strings ToTexts() const;
  // Text that is one of `choices`, which a message calls `what`.
  std::string ToChoice(const Strings& choices, std::string_view what) const;
  bool ToFlag() const;
  std::int64_t ToInt(std::int64_t least, std::int64_t most) const;
  Duration ToDuration() const;
  // A duration, {min, max}, {median, p95} or {mean}.
  Delay ToDelay() const;

  // The value under `key`, or a default if there is none.
  std::string TextOr(std::string_view key, std::string fallback = "") const;
  std::optional<Duration> FindDuration(std::string_view key) const;

 private:
  struct Source {
    YamlDocument document;
    std::string file;
  };

  Node Child(const Json& json, const LineTree& lines) const;

  std::shared_ptr<const Source> source_;
  const Json* json_;
  const LineTree* lines_;
  const std::string* key_;
  bool labels_ignore_case_ = false;
};

// The longest that a scenario may run, in virtual time.
inline constexpr Duration kLongestRun = 365 * 24h;

// A value for a message, as YAML on one line. Text is in quotes, and a long value is cut short.
std::string Brief(const Json& value);

}  // namespace arcsim::sim
