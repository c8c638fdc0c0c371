#include "reports/escape.h"

#include <re2/re2.h>

#include "core/base/text.h"

namespace arcsim::reports {

std::string CleanText(std::string_view text) {
  static const RE2 control(R"([\x00-\x09\x0b-\x1f\x7f-\x9f\x{2028}\x{2029}\x{fffe}\x{ffff}])");
  // The JSON writer replaces invalid UTF-8.
  std::string clean = AsText(Json::parse(Dump(text)));
  RE2::GlobalReplace(&clean, control, " ");
  return clean;
}

std::string Printable(std::string_view text) {
  // The runner looks for "::" after any kind of space, and for "##[" anywhere in a line.
  static const RE2 command(R"((?m)^([^!-~\n]*:)([^!-~\n]*:))");
  std::string printable = ReplaceAll(CleanText(Trim(text)), "##[", "## [");
  RE2::GlobalReplace(&printable, command, R"(\1 \2)");
  return ReplaceAll(printable, "\n", "\n        ");
}

std::string EscapeHtml(std::string_view text) {
  return ReplaceAll(ReplaceAll(ReplaceAll(CleanText(text), "&", "&amp;"), "<", "&lt;"), ">",
                    "&gt;");
}

}  // namespace arcsim::reports
