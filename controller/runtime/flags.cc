#include "controller/runtime/flags.h"

#include <optional>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::runtime {
namespace {

std::optional<bool> ParseGoBool(std::string_view text) {
  for (const std::string_view yes : {"1", "t", "T", "true", "TRUE", "True"}) {
    if (text == yes) return true;
  }
  for (const std::string_view no : {"0", "f", "F", "false", "FALSE", "False"}) {
    if (text == no) return false;
  }
  return std::nullopt;
}

template <class T>
bool Store(T* target, std::optional<T> value) {
  if (value && target != nullptr) *target = std::move(*value);
  return value.has_value();
}

// Each is false if the text is not of the flag's type.
bool Assign(std::string* target, const std::string& text) { return Store(target, {text}); }
bool Assign(bool* target, const std::string& text) { return Store(target, ParseGoBool(text)); }
bool Assign(std::int64_t* target, const std::string& text) { return Store(target, ParseInt(text)); }
bool Assign(Duration* target, const std::string& text) {
  // Go's durations have no days.
  return !Contains(text, "d") && Store(target, ParseDuration(text));
}
bool Assign(Strings* target, const std::string& text) {
  if (target != nullptr) target->push_back(text);
  return true;
}

}  // namespace

void Flags::Add(std::string name, Target target) { targets_.emplace(std::move(name), target); }

Status Flags::Parse(const Strings& argv) const {
  for (std::size_t next = 1; next < argv.size();) {
    const std::string& word = argv[next++];
    if (word.size() < 2 || word[0] != '-' || word == "--") break;

    const std::string flag = word.substr(word[1] == '-' ? 2 : 1);
    if (flag[0] == '-' || flag[0] == '=') return Status::Error("bad flag syntax: " + word);
    const std::size_t equals = flag.find('=');
    const std::string name = flag.substr(0, equals);
    const auto found = targets_.find(name);
    if (found == targets_.end()) return Status::Error("flag provided but not defined: -" + name);

    const bool boolean = std::holds_alternative<bool*>(found->second);
    std::string value = "true";
    if (equals != std::string::npos) {
      value = flag.substr(equals + 1);
    } else if (!boolean) {
      if (next == argv.size()) return Status::Error("flag needs an argument: -" + name);
      value = argv[next++];
    }
    if (std::visit([&](auto* target) { return Assign(target, value); }, found->second)) continue;
    return Status::Error(
        boolean ? fmt::format("invalid boolean value {} for -{}: parse error", Quote(value), name)
                : fmt::format("invalid value {} for flag -{}: parse error", Quote(value), name));
  }
  return {};
}

}  // namespace arcsim::runtime
