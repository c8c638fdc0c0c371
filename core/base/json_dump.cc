#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/json.h"

namespace arcsim {
namespace {

// Lays out arrays and objects. Escapes and floating-point numbers are left to the library.
class JsonWriter {
 public:
  explicit JsonWriter(bool indented) : indented_(indented) {}

  std::string Text(const Json& value) && {
    Write(value, 0);
    return std::move(out_);
  }

 private:
  void Write(const Json& value, std::size_t depth) {
    if (value.is_string()) {
      WriteString(AsText(value));
    } else if (value.is_object()) {
      WriteEach('{', AsEntries(value), '}', depth, [&](const auto& entry) {
        WriteString(entry.first);
        out_ += indented_ ? ": " : ":";
        Write(entry.second, depth + 1);
      });
    } else if (value.is_array()) {
      WriteEach('[', AsItems(value), ']', depth, [&](const Json& item) { Write(item, depth + 1); });
    } else if (value.is_number_float()) {
      out_ += nlohmann::json(value.get<double>()).dump();
    } else if (value.is_beyond_int64()) {
      out_ += fmt::to_string(static_cast<std::uint64_t>(value.get<std::int64_t>()));
    } else if (value.is_number()) {
      out_ += fmt::to_string(value.get<std::int64_t>());
    } else {
      out_ += value.is_null() ? "null" : value.get<bool>() ? "true" : "false";
    }
  }

  void WriteEach(char open, const auto& parts, char close, std::size_t depth, const auto& write) {
    out_ += open;
    bool first = true;
    for (const auto& part : parts) {
      if (!std::exchange(first, false)) out_ += ',';
      BreakLine(depth + 1);
      write(part);
    }
    if (!first) BreakLine(depth);
    out_ += close;
  }

  void BreakLine(std::size_t depth) {
    if (indented_) out_.append(1, '\n').append(2 * depth, ' ');
  }

  void WriteString(const std::string& text) {
    // A count, unlike a search, is vectorised.
    const auto special = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
    if (std::ranges::count_if(text, special) == 0) {
      out_ += '"';
      out_ += text;
      out_ += '"';
    } else {
      out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }

  bool indented_;
  std::string out_;
};

}  // namespace

std::string Dump(const Json& value) { return JsonWriter(false).Text(value); }
std::string DumpIndented(const Json& value) { return JsonWriter(true).Text(value); }
std::ostream& operator<<(std::ostream& out, const Json& value) { return out << Dump(value); }

}  // namespace arcsim
