#pragma once

#include <algorithm>
#include <chrono>
#include <coroutine>
#include <deque>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

// Never called. It has the JSON templates that nearly every file needs instantiated once, here.
inline bool InstantiateCommonJsonTemplates(const std::string& text) {
  nlohmann::json value = {{"text", text}, {"number", 1}, {"flag", true}};
  value["list"].push_back(nlohmann::json::parse(text));
  value.erase(text);
  return value.contains(text) && value == nlohmann::json(value.dump());
}
