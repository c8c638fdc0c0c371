#pragma once

#include <string_view>

// The files of this folder, built into the program.
namespace arcsim::reports::page {

std::string_view Html();
std::string_view Style();
std::string_view BenchStyle();

std::string_view DomScript();
std::string_view DiffScript();
std::string_view HistoryScript();
std::string_view LayoutScript();
std::string_view PaintScript();
std::string_view TimelineScript();
std::string_view ScenarioScript();
std::string_view SuiteScript();

}  // namespace arcsim::reports::page
