#include "fakes/schema/custom/pattern.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "fakes/schema/custom/memo.h"

namespace arcsim::schema {
namespace {

std::string_view GoWordsFor(RE2::ErrorCode code) {
  switch (code) {
    case RE2::ErrorBadEscape:
      return "invalid escape sequence";
    case RE2::ErrorBadCharClass:
    case RE2::ErrorBadCharRange:
      return "invalid character class range";
    case RE2::ErrorMissingBracket:
      return "missing closing ]";
    case RE2::ErrorMissingParen:
      return "missing closing )";
    case RE2::ErrorUnexpectedParen:
      return "unexpected )";
    case RE2::ErrorTrailingBackslash:
      return "trailing backslash at end of expression";
    case RE2::ErrorRepeatArgument:
      return "missing argument to repetition operator";
    case RE2::ErrorRepeatSize:
      return "invalid repeat count";
    case RE2::ErrorRepeatOp:
      return "invalid nested repetition operator";
    case RE2::ErrorBadPerlOp:
      return "invalid or unsupported Perl syntax";
    case RE2::ErrorBadNamedCapture:
      return "invalid named capture";
    default:
      return "expression too large";
  }
}

}  // namespace

std::shared_ptr<const Pattern> Pattern::Get(const std::string& source) {
  static Memo<std::string, Pattern> patterns;
  return patterns.Get(source, [&source] { return std::make_shared<const Pattern>(source); });
}

Pattern::Pattern(const std::string& source)
    : expression_(std::make_unique<const RE2>(source, RE2::Quiet)) {}

Pattern::~Pattern() = default;

const std::string& Pattern::source() const { return expression_->pattern(); }

std::string Pattern::error() const {
  if (expression_->ok()) return "";
  return fmt::format("error parsing regexp: {}: `{}`", GoWordsFor(expression_->error_code()),
                     expression_->error_arg());
}

bool Pattern::MatchesPartOf(std::string_view text) const {
  return RE2::PartialMatch(text, *expression_);
}

}  // namespace arcsim::schema
