#include "sim/history/log_lines.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/base/time.h"

namespace arcsim::sim {
namespace {

LogLevel LevelNamed(std::string_view written) {
  const std::string name = Lower(written);
  if (name == "fatal" || name.ends_with("panic") || name == "err") return LogLevel::kError;
  // zap's verbose levels are written as LEVEL(-2).
  return ParseLogLevel(name).value_or(LogLevel::kDebug);
}

LogEntry MakeLogEntry(LogLevel level, std::string message, Json fields,
                      std::optional<Time> time = std::nullopt) {
  if (message == "Reconciler error" && Has(fields, "controllerKind")) {
    message += fmt::format(" ({} {}/{})", Text(fields, "controllerKind"), Text(fields, "namespace"),
                           Text(fields, "name"));
  }
  for (const char* cause : {"error", "err", "panic"}) {
    if (!Text(fields, cause).empty()) message += ": " + Text(fields, cause);
  }
  return {level, std::move(message), std::move(fields), time};
}

Json JsonOrNull(std::string_view text) {
  Result<Json> parsed = ParseJson(text);
  return parsed.ok() ? *std::move(parsed) : Json();
}

// Go's quoting is JSON's, but for a few rare escapes, which are left as they are.
std::string Unquoted(const std::string& text) {
  const Json parsed = text.starts_with('"') ? JsonOrNull(text) : Json();
  return parsed.is_string() ? AsText(parsed) : text;
}

// Of `key=value key="quoted value"`.
Json PairsIn(const std::string& text) {
  static const RE2 pair(R"(\s*([^\s=]+)=("(?:[^"\\]|\\.)*"|\S*))");
  Json fields = Json::object();
  re2::StringPiece rest(text);
  for (std::string key, value; RE2::Consume(&rest, pair, &key, &value);) {
    fields.emplace(key, Unquoted(value));
  }
  return fields;
}

// zap as ARC sets it up has `severity` and `message`; slog has `level` and `msg`.
std::optional<LogEntry> FromFields(Json fields) {
  const char* message_key = Has(fields, "msg") ? "msg" : "message";
  if (!Has(fields, message_key)) return std::nullopt;
  const LogLevel level = LevelNamed(Text(fields, Has(fields, "severity") ? "severity" : "level"));
  std::string message = Text(fields, message_key);
  const std::optional<Time> time = ParseTime(Text(fields, Has(fields, "ts") ? "ts" : "time"));
  return MakeLogEntry(level, std::move(message), std::move(fields), time);
}

// TIME, LEVEL, perhaps the logger's name, the message and perhaps JSON, with tabs between.
std::optional<LogEntry> FromZapText(std::string_view line) {
  Strings columns = Split(line, '\t');
  if (columns.size() < 3 || !ParseTime(columns[0])) return std::nullopt;
  Json fields = columns.size() > 3 ? JsonOrNull(columns.back()) : Json();
  if (fields.is_object()) columns.pop_back();
  return MakeLogEntry(LevelNamed(columns[1]), columns.back(), std::move(fields),
                      ParseTime(columns[0]));
}

std::optional<LogEntry> FromKlog(const std::string& line) {
  static const RE2 header(R"(([IWEF])\d{4} [\d:.]+ +\d+ \S+\] (.*))");
  static const RE2 structured(R"(("(?:[^"\\]|\\.)*")(.*))");
  char letter = 0;
  std::string text;
  if (!RE2::FullMatch(line, header, &letter, &text)) return std::nullopt;
  const LogLevel level = letter == 'I'   ? LogLevel::kInfo
                         : letter == 'W' ? LogLevel::kWarn
                                         : LogLevel::kError;
  std::string message;
  std::string pairs;
  if (!RE2::FullMatch(text, structured, &message, &pairs)) return LogEntry{level, text};
  return MakeLogEntry(level, Unquoted(message), PairsIn(pairs));
}

LogEntry FromPlainText(std::string line) {
  static const RE2 stamp(R"(^(\d{4}/\d\d/\d\d) (\d\d:\d\d:\d\d) )");
  static const RE2 tagged(R"(\[(DEBUG|INFO|WARN|ERR|ERROR)\] (.*))");
  // This is how `arcsim serve` gives the logs of its pods.
  static const RE2 served("(debug|info|warn|error)\t(.*)");
  static const RE2 detail(
      R"(|\s.*|Usage of .*|goroutine \d+ .*|created by .*|\[signal .*|panic\(.*|[\w./-]+\.[\w(][^\s:]*(\(.*\))?)");
  std::optional<Time> time;
  // Go's own log has no zone, and ARC's image runs in UTC.
  if (std::string day, clock; RE2::PartialMatch(line, stamp, &day, &clock)) {
    time = ParseTime(fmt::format("{}T{}Z", ReplaceAll(day, "/", "-"), clock));
    RE2::Replace(&line, stamp, "");
  }
  std::string level;
  std::string message;
  if (RE2::FullMatch(line, tagged, &level, &message) ||
      RE2::FullMatch(line, served, &level, &message))
    return {LevelNamed(level), message, {}, time};
  if (RE2::FullMatch(line, detail)) return {LogLevel::kDebug, std::move(line)};
  return {.message = std::move(line), .time = time};
}

}  // namespace

LogEntry ParseLogLine(std::string_view line) {
  std::string text(line);
  std::optional<LogEntry> entry;
  if (line.starts_with('{')) {
    entry = FromFields(JsonOrNull(line));
  } else if (line.starts_with("time=")) {
    entry = FromFields(PairsIn(text));
  } else {
    entry = FromZapText(line);
  }
  if (!entry) entry = FromKlog(text);
  return entry ? *std::move(entry) : FromPlainText(std::move(text));
}

}  // namespace arcsim::sim
