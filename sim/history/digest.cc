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

// Appends only what changed, since `before` is in the digest already.
void AppendChange(Bytes& bytes, const Json& before, const Json& after) {
  if (!before.is_object() || !after.is_object()) {
    AppendJson(bytes, after);
    return;
  }
  bytes.push_back('{');
  auto old = AsEntries(before).begin();
  const auto end = AsEntries(before).end();
  for (const auto& entry : AsEntries(after)) {
    // An entry that both objects share has one address, which saves comparing it.
    for (; old != end && &*old != &entry && old->first < entry.first; ++old) {
      AppendText(bytes, old->first);
      bytes.push_back('-');
    }
    const bool kept = old != end && (&*old == &entry || old->first == entry.first);
    const Json* earlier = kept ? &(old++)->second : nullptr;
    if (earlier == &entry.second || (kept && *earlier == entry.second)) continue;
    AppendText(bytes, entry.first);
    AppendChange(bytes, kept ? *earlier : Json(), entry.second);
  }
  for (; old != end; ++old) {
    AppendText(bytes, old->first);
    bytes.push_back('-');
  }
  bytes.push_back('}');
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
    AppendText(bytes, Latest(*change).uid());
    if (change->after != nullptr) {
      AppendChange(bytes, change->before != nullptr ? *WithoutSchemas(change->before) : Json(),
                   *WithoutSchemas(change->after));
    }
  }
  hash_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash_);
}

}  // namespace arcsim::sim
