#include "sim/history/digest.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <xxhash.h>

#include "sim/history/event_fields.h"
#include "sim/history/redact.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

// Nearly every event fits without an allocation.
using Bytes = fmt::basic_memory_buffer<char, 8192>;

void AppendNumber(Bytes& bytes, std::int64_t number) {
  bytes.append(std::string_view(reinterpret_cast<const char*>(&number), sizeof number));
}

void AppendText(Bytes& bytes, std::string_view text) {
  const std::size_t start = bytes.size();
  bytes.resize(start + text.size() + 1);
  *std::ranges::copy(text, bytes.begin() + start).out = '\0';
}

void AppendJson(Bytes& bytes, const Json& value) {
  if (value.is_string()) {
    bytes.push_back('"');
    AppendText(bytes, AsText(value));
  } else if (value.is_object()) {
    bytes.push_back('{');
    for (const auto& [key, member] : AsEntries(value)) {
      AppendText(bytes, key);
      AppendJson(bytes, member);
    }
    bytes.push_back('}');
  } else if (value.is_array()) {
    bytes.push_back('[');
    for (const Json& item : AsItems(value)) AppendJson(bytes, item);
    bytes.push_back(']');
  } else if (value.is_number()) {
    bytes.push_back('#');
    AppendNumber(bytes, std::bit_cast<std::int64_t>(value.get<double>()));
  } else {
    bytes.push_back(value.is_null() ? 'n' : Flag(value) ? 't' : 'f');
  }
}

}  // namespace

Digest::Digest(Trace& trace)
    : subscription_(trace.Subscribe(std::bind_front(&Digest::Take, this))) {}

std::string Digest::Hex() const { return fmt::format("{:016x}", hash_); }

void Digest::Take(Time now, const event::Any& happened) {
  Bytes bytes;
  bytes.push_back(static_cast<char>(happened.index()));
  AppendNumber(bytes, now.time_since_epoch().count());
  const auto append = [&]<class Value>(const char* /*name*/, const Value& value) {
    if constexpr (std::is_same_v<Value, Duration>) {
      AppendNumber(bytes, value.count());
    } else if constexpr (std::is_integral_v<Value>) {
      AppendNumber(bytes, value);
    } else if constexpr (std::is_same_v<Value, Strings>) {
      for (const std::string& text : value) AppendText(bytes, text);
    } else {
      AppendText(bytes, value);
    }
  };
  std::visit([&](const auto& typed) { VisitFields(typed, append); }, happened);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    AppendJson(bytes, *WithoutSchemas(Latest(*change).shared()));
  }
  hash_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash_);
}

}  // namespace arcsim::sim
