#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace arcsim::schema {

// A schema's regular expression.
class Pattern {
 public:
  // Those in use are shared: one CRD repeats the pattern of a quantity dozens of times.
  static std::shared_ptr<const Pattern> Get(const std::string& source);

  explicit Pattern(const std::string& source);
  ~Pattern();

  const std::string& source() const;
  // Why it does not compile, in Go's words, or "".
  std::string error() const;
  bool MatchesPartOf(std::string_view text) const;

 private:
  std::unique_ptr<const re2::RE2> expression_;
};

}  // namespace arcsim::schema
