#include "core/net/http.h"

#include <algorithm>

#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim {

bool Params::Has(std::string_view name) const {
  return std::ranges::find(*this, name, &Entry::first) != end();
}

const std::string& Params::Get(std::string_view name) const {
  static const std::string none;
  const auto found = std::ranges::find(*this, name, &Entry::first);
  return found != end() ? found->second : none;
}

Strings Params::GetAll(std::string_view name) const {
  Strings values;
  for (const auto& [key, value] : *this) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::vector<Params::Entry>& Params::Write() {
  if (entries_.use_count() != 1) entries_ = std::make_shared<std::vector<Entry>>(begin(), end());
  return *entries_;
}

void Params::Add(std::string name, std::string value) {
  std::vector<Entry>& entries = Write();
  // Few requests have more than this.
  if (entries.empty()) entries.reserve(4);
  entries.emplace_back(std::move(name), std::move(value));
}

void Params::Set(std::string name, std::string value) {
  std::erase_if(Write(), [&](const Entry& entry) { return entry.first == name; });
  Add(std::move(name), std::move(value));
}

const Json& Response::json() const {
  static const Json none;
  return body != nullptr ? *body : none;
}

Result<SharedJson> JsonBody(const Request& request) {
  if (request.body != nullptr) return request.body;
  if (request.text.empty()) return Share(nullptr);
  ARCSIM_ASSIGN(Json parsed, ParseJson(request.text));
  return Share(std::move(parsed));
}

std::string_view BearerToken(const Request& request) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string_view header = request.headers.Get("authorization");
  if (!header.starts_with(kScheme) && !EqualIgnoringCase(header.substr(0, kScheme.size()), kScheme))
    return {};
  return Trim(header.substr(kScheme.size()));
}

}  // namespace arcsim
