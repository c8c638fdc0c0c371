#include "core/types/scalars.h"

#include <array>
#include <chrono>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kube/quantity.h"

namespace arcsim::types {
namespace {

constexpr std::int64_t kFirstSecond = -62'135'596'800;  // Of year 1: Go's zero time.
constexpr std::int64_t kLastSecond = 253'402'300'799;   // Of year 9999.

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

constexpr auto kBase64Alphabet = [] {
  std::array<bool, 256> alphabet{};
  for (const unsigned char c :
       std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
    alphabet[c] = true;
  }
  return alphabet;
}();

// Where Go's decoder, which skips line breaks, would give up.
std::optional<std::size_t> FindBase64Error(std::string_view text) {
  const auto skip_breaks = [&](std::size_t at) {
    return std::min(text.size(), text.find_first_not_of("\r\n", at));
  };
  std::size_t digits = 0;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (kBase64Alphabet[static_cast<unsigned char>(text[at])]) {
      ++digits;
    } else if (text[at] != '\r' && text[at] != '\n') {
      break;
    }
  }
  const std::size_t partial = digits % 4;
  if (at == text.size()) return partial == 0 ? std::nullopt : std::optional(at - partial);
  if (text[at] != '=' || partial < 2) return at;
  at = skip_breaks(at + 1);
  if (partial == 2) {
    if (at == text.size()) return at;
    if (text[at] != '=') return at - 1;
    at = skip_breaks(at + 1);
  }
  return at == text.size() ? std::nullopt : std::optional(at);
}

// Reads a time piece by piece, as Go's time.Parse does, so as to fail in the same words.
class TimeReader {
 public:
  TimeReader(std::string_view text, bool microseconds)
      : text_(text), rest_(text), microseconds_(microseconds) {}

  Result<std::string> Read() {
    const std::chrono::year year(Number("2006", "year", 0, 9999));
    Literal("-");
    const std::chrono::month month(Number("01", "month", 1, 12));
    Literal("-");
    const std::chrono::day day(Number("02", "day", 0, 99));
    Literal("T");
    std::chrono::seconds clock = std::chrono::hours(Number("15", "hour", 0, 23));
    Literal(":");
    clock += std::chrono::minutes(Number("04", "minute", 0, 59));
    Literal(":");
    clock += std::chrono::seconds(Number("05", "second", 0, 59));
    const std::int64_t micros = Fraction();
    clock -= Offset();
    if (!rest_.empty()) Fail(": extra text: " + Quote(rest_));
    if (!(year / month / day).ok()) Fail(": day out of range");
    if (!problem_.empty()) return Status::Error("parsing time " + Quote(text_) + problem_);
    const std::chrono::sys_seconds time = std::chrono::sys_days(year / month / day) + clock;
    return FormatUnixTime(time.time_since_epoch().count(), micros * 1000, microseconds_);
  }

 private:
  void Fail(std::string problem) {
    if (problem_.empty()) problem_ = std::move(problem);
  }

  void Mismatch(std::string_view piece) {
    Fail(fmt::format(R"( as "2006-01-02T15:04:05{}Z07:00": cannot parse {} as "{}")",
                     microseconds_ ? ".000000" : "", Quote(rest_), piece));
  }

  // Whether the rest starts like `pattern`, in which 0 stands for any digit.
  bool StartsLike(std::string_view pattern) const {
    return std::ranges::equal(pattern, rest_.substr(0, pattern.size()), [](char wanted, char c) {
      return wanted == '0' ? IsDigit(c) : wanted == c;
    });
  }

  int TakeDigits(std::size_t count) {
    const auto number = ParseInt(rest_.substr(0, count));
    rest_.remove_prefix(count);
    return static_cast<int>(number.value_or(0));
  }

  void Literal(std::string_view piece) {
    if (!rest_.starts_with(piece)) return Mismatch(piece);
    rest_.remove_prefix(piece.size());
  }

  int Number(std::string_view piece, std::string_view name, int least, int most) {
    if (!StartsLike(std::string(piece.size(), '0'))) {
      Mismatch(piece);
      return least;
    }
    const int number = TakeDigits(piece.size());
    if (number < least || number > most) Fail(fmt::format(": {} out of range", name));
    return number;
  }

  int Fraction() {
    if (!microseconds_) {
      if (StartsLike(".0")) {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of("0123456789", 1)));
      }
      return 0;
    }
    if (!StartsLike(".000000")) {
      Mismatch(".000000");
      return 0;
    }
    Literal(".");
    return TakeDigits(6);
  }

  std::chrono::minutes Offset() {
    if (StartsLike("Z")) {
      Literal("Z");
      return {};
    }
    if (!StartsLike("+00:00") && !StartsLike("-00:00")) {
      Mismatch("Z07:00");
      return {};
    }
    const int sign = rest_.front() == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const int hours = Number("07", "time zone offset hour", 0, 24);
    Literal(":");
    return std::chrono::minutes(sign *
                                (hours * 60 + Number("00", "time zone offset minute", 0, 60)));
  }

  std::string_view text_;
  std::string_view rest_;
  bool microseconds_;
  std::string problem_;
};

}  // namespace

Status NormalizeBase64(std::string& text) {
  if (const auto at = FindBase64Error(text)) {
    return Status::Error(fmt::format("illegal base64 data at input byte {}", *at));
  }
  if (Contains(text, "\n") || Contains(text, "\r")) {
    std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  }
  // Padding leaves a few bits unused, which come back as zeros.
  if (text.ends_with('=')) {
    const std::size_t last = text.size() - 4;
    if (const auto bytes = DecodeBase64(text.substr(last)))
      text.replace(last, 4, EncodeBase64(*bytes));
  }
  return {};
}

Status NormalizeQuantity(std::string& text) {
  ARCSIM_ASSIGN(text, kube::CanonicalQuantity(Trim(text, " ")));
  return {};
}

bool IsPlainTime(std::string_view text) {
  constexpr std::string_view kLeast = "1000-00-00T00:00:00Z";
  constexpr std::string_view kMost = "9999-19-29T29:59:59Z";
  if (text.size() != kLeast.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] < kLeast[i] || text[i] > kMost[i]) return false;
  }
  const auto within = [&](std::size_t at, int least, int most) {
    const int number = (text[at] - '0') * 10 + (text[at + 1] - '0');
    return number >= least && number <= most;
  };
  return within(5, 1, 12) && within(8, 1, 28) && within(11, 0, 23);
}

Status NormalizeTime(std::string& text, bool microseconds) {
  if (!microseconds && IsPlainTime(text)) return {};
  ARCSIM_ASSIGN(text, TimeReader(text, microseconds).Read());
  return {};
}

std::string FormatUnixTime(std::int64_t seconds, std::int64_t nanos, bool microseconds) {
  if (seconds <= kFirstSecond || seconds > kLastSecond) return "";
  const std::chrono::sys_seconds time{std::chrono::seconds(seconds)};
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  const std::int64_t micros = std::clamp<std::int64_t>(nanos / 1000, 0, 999'999);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     microseconds ? fmt::format(".{:06}", micros) : "");
}

}  // namespace arcsim::types
