#include "sim/history/log_lines.h"

#include <gmock/gmock.h>

namespace arcsim::sim {
namespace {

std::string Heard(std::string_view line) {
  const LogEntry entry = ParseLogLine(line);
  return std::string(entry.level ? Name(*entry.level) : "none") + " " + entry.message;
}

TEST(LogLinesTest, ZapTextLosesItsLoggerAndFields) {
  EXPECT_EQ(Heard("2026-01-01T00:00:00Z\tINFO\tstarting manager"), "info starting manager");
  EXPECT_EQ(Heard("2026-01-01T00:00:00Z\tDEBUG\tRunner\tCreated pod\t{\"id\": 1}"),
            "debug Created pod");
  EXPECT_EQ(Heard("2026-01-01T00:00:00+01:00\tLEVEL(-5)\tchatter"), "debug chatter");
}

TEST(LogLinesTest, AReconcilerErrorNamesItsObjectInEitherFormat) {
  const std::string fields =
      R"("controllerKind": "EphemeralRunner", "namespace": "ci", "name": "a", "error": "no")";
  const std::string wanted = "error Reconciler error (EphemeralRunner ci/a): no";
  EXPECT_EQ(Heard("2026-01-01T00:00:00Z\tERROR\tReconciler error\t{" + fields + "}"), wanted);
  EXPECT_EQ(Heard(R"({"severity": "error", "message": "Reconciler error", )" + fields + "}"),
            wanted);
}

TEST(LogLinesTest, ReadsSlogAndKlog) {
  EXPECT_EQ(Heard(R"(time=2026-01-01T00:00:00Z level=WARN msg="a \"b\"" error="c d" n=1)"),
            "warn a \"b\": c d");
  EXPECT_EQ(Heard(R"({"level": "INFO", "msg": "Starting listener"})"), "info Starting listener");
  EXPECT_EQ(Heard(R"(E0101 00:00:00.000000       1 reflector.go:1] "Failed to watch" err="no")"),
            "error Failed to watch: no");
  EXPECT_EQ(Heard("I0101 00:00:00.000000       1 lease.go:2] acquired"), "info acquired");
}

TEST(LogLinesTest, LastWordsHaveNoLevelAndStackTracesAreDetail) {
  EXPECT_EQ(Heard("2026/01/01 00:00:00 Failed to read config: x"), "none Failed to read config: x");
  EXPECT_EQ(Heard("panic: nil map [recovered]"), "none panic: nil map [recovered]");
  EXPECT_EQ(Heard("2026/01/01 00:00:00 [DEBUG] GET /"), "debug GET /");
  for (const char* line : {"goroutine 1 [running]:", "main.main()", "\t/src/main.go:1 +0x1",
                           "example.com/a/b.(*C[...]).D", "example.com/a.(*B).C(0x1, {0x2})"}) {
    EXPECT_EQ(ParseLogLine(line).level, LogLevel::kDebug) << line;
  }
}

TEST(LogLinesTest, ReadsTheLogsOfServedPods) {
  EXPECT_EQ(Heard("error\tno: way"), "error no: way");
}

TEST(LogLinesTest, ALineHasItsOwnTimeUnlessItLacksTheYear) {
  for (const char* line :
       {"2026-03-01T10:00:00Z\tINFO\tup", "time=2026-03-01T10:00:00Z msg=up",
        R"({"ts": "2026-03-01T11:00:00+01:00", "message": "up"})", "2026/03/01 10:00:00 up"}) {
    EXPECT_EQ(ParseLogLine(line).time, ParseTime("2026-03-01T10:00:00Z")) << line;
  }
  EXPECT_EQ(ParseLogLine("I0301 10:00:00.000000       1 a.go:2] up").time, std::nullopt);
}

TEST(LogLinesTest, ABrokenLineIsItsOwnMessage) {
  EXPECT_EQ(Heard(R"({"msg": )"), R"(none {"msg": )");
  EXPECT_EQ(Heard("time=up"), "none time=up");
}

}  // namespace
}  // namespace arcsim::sim
