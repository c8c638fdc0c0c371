#include "core/runtime/random.h"

#include <cmath>
#include <numbers>

#include <fmt/compile.h>

#include "core/base/check.h"

namespace arcsim {
namespace {

constexpr double kNormalP95 = 1.6448536269514722;

}  // namespace

// SplitMix64.
std::uint64_t Random::Next() {
  std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
  return mixed ^ (mixed >> 31);
}

std::uint64_t Random::Below(std::uint64_t bound) {
  ARCSIM_CHECK(bound > 0);
  return Next() % bound;
}

double Random::Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

// Box-Muller.
double Random::Normal() {
  const double radius = std::sqrt(-2 * std::log(1 - Fraction()));
  return radius * std::cos(2 * std::numbers::pi * Fraction());
}

std::string Random::Uuid() {
  const std::uint64_t high = Next();
  const std::uint64_t low = Next();
  return fmt::format(FMT_COMPILE("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}"), high >> 32,
                     (high >> 16) & 0xffff, high & 0xfff, 0x8000 | (low >> 50),
                     low & 0xffffffffffff);
}

std::string Random::Hex(int length) { return Letters("0123456789abcdef", length); }

std::string Random::NameSuffix(int length) {
  return Letters("bcdfghjklmnpqrstvwxz2456789", length);
}

std::string Random::Letters(std::string_view alphabet, int length) {
  std::string letters(length, ' ');
  for (char& letter : letters) letter = alphabet[Below(alphabet.size())];
  return letters;
}

Duration Delay::Mean() const {
  if (shape_ == Shape::kUniform) return (first_ + second_) / 2;
  if (shape_ != Shape::kLogNormal) return first_;
  const double sigma = std::log(ToSeconds(second_) / ToSeconds(first_)) / kNormalP95;
  return FromSeconds(ToSeconds(first_) * std::exp(sigma * sigma / 2));
}

Duration Delay::Sample(Random& random) const {
  double seconds = ToSeconds(first_);
  switch (shape_) {
    case Shape::kFixed:
      return first_;
    case Shape::kUniform:
      seconds += ToSeconds(second_ - first_) * random.Fraction();
      break;
    case Shape::kLogNormal:
      seconds *= std::pow(ToSeconds(second_) / seconds, random.Normal() / kNormalP95);
      break;
    case Shape::kExponential:
      seconds *= -std::log(1 - random.Fraction());
      break;
  }
  // Whole microseconds hide the last-digit differences between maths libraries.
  return std::chrono::round<std::chrono::microseconds>(FromSeconds(seconds));
}

}  // namespace arcsim
