#include "core/kube/quantity.h"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::kube {
namespace {

using Format = Quantity::Format;

constexpr std::int64_t kNanosPerUnit = 1'000'000'000;
constexpr std::int64_t kNanosPerMilli = 1'000'000;
constexpr int kNanoDigits = 9;
constexpr std::int64_t kMaxUnits = std::numeric_limits<std::int64_t>::max();
constexpr __int128_t kMaxNanos =
    __int128_t{1'000'000'000'000'000'000} * 1'000'000'000'000'000'000 * 10;

constexpr std::array<std::string_view, 10> kDecimalSuffixes = {"n", "u", "m", "",  "k",
                                                               "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 7> kBinarySuffixes = {"",   "Ki", "Mi", "Gi",
                                                             "Ti", "Pi", "Ei"};

// The parts of a quantity as it was written.
struct QuantityParts {
  bool negative = false;
  std::string_view whole;  // Without leading zeros.
  std::string_view fraction;
  Format format = Format::kDecimal;
  std::int64_t exponent = 0;  // Of 1024 in the binary format, and otherwise of 10.
};

std::string_view TakeAnyOf(std::string_view& text, std::string_view characters,
                           std::size_t most = std::string_view::npos) {
  const auto taken = text.substr(0, std::min(most, text.find_first_not_of(characters)));
  text.remove_prefix(taken.size());
  return taken;
}

Status ReadSuffix(std::string_view suffix, QuantityParts& written) {
  if (const auto* found = std::ranges::find(kDecimalSuffixes, suffix);
      found != kDecimalSuffixes.end()) {
    written.exponent = 3 * (found - kDecimalSuffixes.begin()) - kNanoDigits;
    return {};
  }
  if (const auto* found = std::ranges::find(kBinarySuffixes, suffix);
      found != kBinarySuffixes.end()) {
    written.format = Format::kBinary;
    written.exponent = found - kBinarySuffixes.begin();
    return {};
  }
  const bool marked = !TakeAnyOf(suffix, "eE", 1).empty();
  TakeAnyOf(suffix, "+", 1);
  const auto exponent = ParseInt(suffix);
  if (!marked || !exponent) return Status::Error("unable to parse quantity's suffix");
  written.format = Format::kExponent;
  written.exponent = static_cast<std::int32_t>(*exponent);
  return {};
}

Result<QuantityParts> ReadQuantity(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  const bool empty = text.empty();
  QuantityParts written;
  written.negative = TakeAnyOf(text, "+-", 1) == "-";
  TakeAnyOf(text, "0");
  written.whole = TakeAnyOf(text, kDigits);
  if (!TakeAnyOf(text, ".", 1).empty()) written.fraction = TakeAnyOf(text, kDigits);
  const std::string_view suffix = text;
  TakeAnyOf(text, "eEinumkKMGTP");
  TakeAnyOf(text, "+-", 1);
  TakeAnyOf(text, kDigits);
  if (empty || !text.empty()) {
    return Status::Error(
        "quantities must match the regular expression "
        "'^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
  }
  ARCSIM_TRY(ReadSuffix(suffix, written));
  return written;
}

void MultiplyBy1024(std::string& digits) {
  int carry = 0;
  for (char& digit : std::views::reverse(digits)) {
    carry += (digit - '0') * 1024;
    digit = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  digits.insert(0, std::to_string(carry));
}

// The magnitude, rounded up.
__int128_t ToNanos(const QuantityParts& written) {
  std::string digits = std::string(written.whole).append(written.fraction);
  std::int64_t shift = kNanoDigits - std::ssize(written.fraction);
  if (written.format == Format::kBinary) {
    for (int i = 0; i < written.exponent; ++i) MultiplyBy1024(digits);
  } else {
    shift += written.exponent;
  }
  const auto kept = std::clamp<std::int64_t>(std::ssize(digits) + shift, 0, std::ssize(digits));
  __int128_t nanos = 0;
  for (const char digit : std::string_view(digits).substr(0, kept)) {
    nanos = std::min(nanos * 10 + (digit - '0'), kMaxNanos);
  }
  for (; shift > 0 && nanos != 0 && nanos < kMaxNanos; --shift) nanos *= 10;
  if (digits.find_first_not_of('0', kept) != std::string::npos) ++nanos;
  return std::min(
      nanos, written.format == Format::kBinary ? __int128_t{kMaxUnits} * kNanosPerUnit : kMaxNanos);
}

// Go keeps the original text if it passes this quick check, even where it is not quite canonical.
bool LooksCanonical(const QuantityParts& written) {
  constexpr int kMostDecimalDigits = 18;
  constexpr int kMostBinaryDigits = 14;
  if (written.whole.empty()) return false;
  if (written.format == Format::kBinary) {
    return written.fraction.empty() &&
           std::ssize(written.whole) + 3 * written.exponent <= kMostBinaryDigits &&
           ParseInt(written.whole).value_or(0) % 8 != 0;
  }
  const std::string digits = std::string(written.whole).append(written.fraction);
  const std::int64_t scale = written.exponent - std::ssize(written.fraction);
  return digits.size() <= kMostDecimalDigits && scale >= -kNanoDigits && scale % 3 == 0 &&
         !digits.ends_with("000");
}

std::int64_t DivideAwayFromZero(__int128_t nanos, std::int64_t divisor) {
  const __int128_t quotient = (nanos + (nanos < 0 ? 1 - divisor : divisor - 1)) / divisor;
  return static_cast<std::int64_t>(std::clamp<__int128_t>(quotient, -kMaxUnits, kMaxUnits));
}

}  // namespace

Quantity::Quantity(__int128_t nanos, Format format)
    : nanos_(std::clamp(nanos, -kMaxNanos, kMaxNanos)), format_(format) {}

Quantity Quantity::FromInt(std::int64_t units, Format format) {
  return {__int128_t{units} * kNanosPerUnit, format};
}

Quantity Quantity::FromMillis(std::int64_t millis) {
  return {__int128_t{millis} * kNanosPerMilli, Format::kDecimal};
}

Result<Quantity> Quantity::Parse(std::string_view text) {
  ARCSIM_ASSIGN(const QuantityParts written, ReadQuantity(text));
  const __int128_t nanos = ToNanos(written);
  const bool tiny_binary = written.format == Format::kBinary && nanos < kNanosPerUnit;
  return Quantity(written.negative ? -nanos : nanos,
                  tiny_binary ? Format::kDecimal : written.format);
}

Quantity Quantity::Of(const Json& value) {
  const Result<Quantity> parsed = value.is_number() ? Parse(Dump(value)) : Parse(AsText(value));
  return parsed.ok() ? *parsed : Quantity();
}

std::string Quantity::ToString() const {
  if (IsZero()) return "0";
  __int128_t number = nanos_;
  std::size_t step = 0;
  if (format_ == Format::kBinary && number % kNanosPerUnit == 0 && std::abs(Value()) >= 1024) {
    number /= kNanosPerUnit;
    for (; number % 1024 == 0 && step + 1 < kBinarySuffixes.size(); ++step) number /= 1024;
    return fmt::format("{}{}", number, kBinarySuffixes[step]);
  }
  const bool any_exponent = format_ == Format::kExponent;
  for (; number % 1000 == 0 && (any_exponent || step + 1 < kDecimalSuffixes.size()); ++step) {
    number /= 1000;
  }
  const int exponent = 3 * static_cast<int>(step) - kNanoDigits;
  if (any_exponent && exponent != 0) return fmt::format("{}e{}", number, exponent);
  return fmt::format("{}{}", number, kDecimalSuffixes[step]);
}

std::int64_t Quantity::Value() const { return DivideAwayFromZero(nanos_, kNanosPerUnit); }

std::int64_t Quantity::MilliValue() const { return DivideAwayFromZero(nanos_, kNanosPerMilli); }

double Quantity::ToDouble() const { return static_cast<double>(nanos_) / kNanosPerUnit; }

Quantity& Quantity::operator+=(const Quantity& other) {
  return *this = Quantity(nanos_ + other.nanos_, IsZero() ? other.format_ : format_);
}

Quantity& Quantity::operator-=(const Quantity& other) {
  return *this += Quantity(-other.nanos_, other.format_);
}

Result<std::string> CanonicalQuantity(std::string_view text) {
  ARCSIM_ASSIGN(const QuantityParts written, ReadQuantity(text));
  return LooksCanonical(written) ? std::string(text) : Quantity::Parse(text)->ToString();
}

}  // namespace arcsim::kube
