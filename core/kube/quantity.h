#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::kube {

// An amount of a resource, such as "500m" or "2Gi". It is exact to 1e-9 and saturates at 1e28.
class Quantity {
 public:
  enum class Format { kDecimal, kBinary, kExponent };

  Quantity() = default;
  static Quantity FromInt(std::int64_t units, Format format = Format::kDecimal);
  static Quantity FromMillis(std::int64_t millis);
  // Fails with Kubernetes' message.
  static Result<Quantity> Parse(std::string_view text);
  // From a JSON string or number. Anything else, or anything malformed, is zero.
  static Quantity Of(const Json& value);

  // The canonical form: "2048Mi" is "2Gi", and "0.5" is "500m".
  std::string ToString() const;
  // Rounded away from zero, and saturating.
  std::int64_t Value() const;
  std::int64_t MilliValue() const;
  double ToDouble() const;
  bool IsZero() const { return nanos_ == 0; }

  // The result has the format of the left side, unless that is zero.
  Quantity& operator+=(const Quantity& other);
  Quantity& operator-=(const Quantity& other);
  friend Quantity operator+(Quantity a, const Quantity& b) { return a += b; }
  friend Quantity operator-(Quantity a, const Quantity& b) { return a -= b; }
  bool operator==(const Quantity& other) const { return nanos_ == other.nanos_; }
  std::strong_ordering operator<=>(const Quantity& other) const { return nanos_ <=> other.nanos_; }

 private:
  Quantity(__int128_t nanos, Format format);

  __int128_t nanos_ = 0;
  Format format_ = Format::kDecimal;
};

// What Go writes after reading `text` as a quantity. That is the canonical form, but for text that
// it takes to be canonical already, such as "1.100" or "+1".
Result<std::string> CanonicalQuantity(std::string_view text);

}  // namespace arcsim::kube
