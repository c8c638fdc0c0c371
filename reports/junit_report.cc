#include "reports/junit_report.h"

#include <map>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "reports/escape.h"
#include "reports/terminal.h"

namespace arcsim::reports {
namespace {

struct TestCase {
  const ScenarioResult* result = nullptr;
  bool finished = true;

  // The element that tells how it ended, or "" if it passed.
  std::string_view Ending() const {
    if (!finished) return "skipped";
    if (result->verdict == Verdict::kInvalid || result->internal_error) return "error";
    return result->verdict == Verdict::kFailed ? "failure" : "";
  }
};

using TestCases = std::vector<TestCase>;

void SetAttribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = CleanText(value).c_str();
}

void SetTime(pugi::xml_node node, Duration time) {
  SetAttribute(node, "time", fmt::format("{:.3f}", ToSeconds(time)));
}

void SetTotals(pugi::xml_node node, const TestCases& cases) {
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = std::ranges::count(cases, "failure", &TestCase::Ending);
  node.append_attribute("errors") = std::ranges::count(cases, "error", &TestCase::Ending);
  Duration total{};
  for (const TestCase& test : cases) total += test.result->wall_time;
  SetTime(node, total);
}

// One line for a CI system's list of failures. A result of `check` has only findings.
std::string Headline(const ScenarioResult& result) {
  if (!result.failures.empty()) return result.failures.front().message;
  return result.findings.empty() ? "" : result.findings.front().Message();
}

void AddEnding(pugi::xml_node parent, const TestCase& test) {
  pugi::xml_node node = parent.append_child(std::string(test.Ending()).c_str());
  if (!test.finished) return SetAttribute(node, "message", "the run was interrupted");
  const ScenarioResult& result = *test.result;
  SetAttribute(node, "message", Headline(result));
  SetAttribute(node, "type", result.internal_error ? "internal" : Name(result.verdict));
  node.text() = ShowResult(result, false).c_str();
}

void AddTestCase(pugi::xml_node parent, const TestCase& test, bool name_release) {
  const ScenarioResult& result = *test.result;
  pugi::xml_node node = parent.append_child("testcase");
  SetAttribute(node, "name",
               name_release ? fmt::format("{} on {}", result.Title(), result.arc) : result.Title());
  SetAttribute(node, "classname", result.file);
  SetTime(node, result.wall_time);
  if (!test.Ending().empty()) AddEnding(node, test);
  const std::string output =
      ShowRealParts(result.real) + ShowRemarks(result) + ShowFindings(result.findings);
  if (!output.empty()) node.append_child("system-out").text() = output.c_str();
}

void AddTestSuite(pugi::xml_node parent, const std::string& file, const TestCases& cases) {
  pugi::xml_node node = parent.append_child("testsuite");
  SetAttribute(node, "name", file);
  SetTotals(node, cases);
  node.append_attribute("skipped") = std::ranges::count(cases, "skipped", &TestCase::Ending);
  // CI systems follow a test by its name, so the release is in it only where it tells two apart.
  std::map<std::string, int> uses;
  for (const TestCase& test : cases) ++uses[test.result->Title()];
  for (const TestCase& test : cases) AddTestCase(node, test, uses[test.result->Title()] > 1);
}

}  // namespace

std::string JunitReport(const SuiteResults& suite) {
  TestCases all;
  for (const ScenarioResult& result : suite.results) all.push_back({&result, true});
  for (const ScenarioResult& result : suite.unfinished) all.push_back({&result, false});
  std::map<std::string, TestCases> by_file;
  for (const TestCase& test : all) by_file[test.result->file].push_back(test);

  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  SetAttribute(declaration, "version", "1.0");
  SetAttribute(declaration, "encoding", "UTF-8");
  const pugi::xml_node root = document.append_child("testsuites");
  SetAttribute(root, "name", "arcsim");
  SetTotals(root, all);
  for (const auto& [file, cases] : by_file) AddTestSuite(root, file, cases);

  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace arcsim::reports
