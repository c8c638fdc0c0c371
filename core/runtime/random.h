#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/time.h"

namespace arcsim {

// A seeded random number generator. The standard library's distributions differ between
// implementations, so it has its own: a seed means the same run everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // An independent source, so that what one component draws does not shift another's.
  Random Fork() { return Random(Next()); }

  std::uint64_t Next();
  // In [0, bound), which must not be empty.
  std::uint64_t Below(std::uint64_t bound);
  // In [0, 1).
  double Fraction();
  // Standard normal.
  double Normal();

  std::string Uuid();
  std::string Hex(int length);
  // From the alphabet of Kubernetes' generated names.
  std::string NameSuffix(int length = 5);

 private:
  std::string Letters(std::string_view alphabet, int length);

  std::uint64_t state_;
};

// How long something takes. A Duration converts to a fixed one.
class Delay {
 public:
  Delay() = default;
  template <class Rep, class Period>
  Delay(std::chrono::duration<Rep, Period> fixed) : first_(fixed) {}

  static Delay Uniform(Duration min, Duration max) { return {Shape::kUniform, min, max}; }
  static Delay LogNormal(Duration median, Duration p95) { return {Shape::kLogNormal, median, p95}; }
  static Delay Exponential(Duration mean) { return {Shape::kExponential, mean, {}}; }

  Duration Sample(Random& random) const;
  Duration Mean() const;

 private:
  enum class Shape { kFixed, kUniform, kLogNormal, kExponential };
  Delay(Shape shape, Duration first, Duration second)
      : shape_(shape), first_(first), second_(second) {}

  Shape shape_ = Shape::kFixed;
  Duration first_{};
  Duration second_{};
};

}  // namespace arcsim
