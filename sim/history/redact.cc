#include "sim/history/redact.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "core/types/three_way.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kSecretNameEndings =
    "TOKEN|PASSWORD|PASSWD|_PASS|_AUTH|AUTH_CONFIG|SECRET|_KEY|APIKEY|_PAT|JITCONFIG|CREDENTIALS?";

bool NamesSecretVariable(const std::string& name) {
  static const RE2 secret(fmt::format("(?i)({})$", kSecretNameEndings));
  return RE2::PartialMatch(name, secret);
}

void RedactWithin(Json& value) {
  if (value.is_string()) value = RedactText(AsText(value));
  if (value.is_array()) std::ranges::for_each(value, RedactWithin);
  if (!value.is_object()) return;
  if (Has(value, "value") && NamesSecretVariable(Text(value, "name"))) value["value"] = kRedacted;
  for (auto& [key, member] : value.MutableEntries()) {
    const bool secret =
        key == "token" || key == "runnerJITConfig" || key == types::kLastAppliedAnnotation;
    if (secret && member.is_string()) {
      member = kRedacted;
    } else {
      RedactWithin(member);
    }
  }
}

Json CopyExcept(const Json& object, std::string_view unwanted) {
  Json copy = Json::object();
  for (const auto& [key, member] : AsEntries(object)) {
    if (key != unwanted) copy[key] = member;
  }
  return copy;
}

}  // namespace

std::string RedactText(std::string text) {
  const auto hide = [&](const RE2& secret, std::string_view after = "") {
    RE2::GlobalReplace(&text, secret, fmt::format("\\1{}{}", kRedacted, after));
  };
  if (Contains(text, "@")) {
    static const RE2 password(R"((://[^/:@\s]*:)(?:[^/@\s]+|[^@\s]*[^/@\s\d][^/@\s]*/[^@\s]*)@)");
    static const RE2 lone_token(R"((://)[\w-]{16,}@)");
    static const RE2 proxy_login(R"(^([\w.-]+:)[^/@\s]+@([\w.-]+:\d+)$)");
    hide(password, "@");
    hide(lone_token, "@");
    hide(proxy_login, "@\\2");
  }
  static const RE2 github_token(R"(\b(gh[pousr]_|github_pat_)\w{8,})");
  if (Contains(text, "_")) hide(github_token);
  // A refused change to a pod quotes its variables.
  static const RE2 quoted_variable(fmt::format(
      R"re((?i)("Name": "\w*(?:{})",\s+[-+]?\s*"Value": ")[^"]*)re", kSecretNameEndings));
  static const RE2 changed_variable(R"re((\[redacted\]",?\s+\+\s*"Value": ")[^"]*)re");
  if (Contains(text, R"("Value": )")) {
    hide(quoted_variable);
    hide(changed_variable);
  }
  return text;
}

Json Redact(Json value) {
  if (Text(value, "kind") == kube::kSecrets.kind) {
    for (const char* field : {"data", "stringData"}) {
      if (!At(value, field).is_object()) continue;
      for (Json& datum : value[field]) datum = kRedacted;
    }
  }
  RedactWithin(value);
  return value;
}

Json RedactHelmValue(const std::string& path, Json value) {
  // Keys such as githubConfigSecret and topologyKey hold only a name.
  static const RE2 credential(
      R"(\.githubConfigSecret\.|(?i:token|password|passwd|_secret|(private_?|api_?)key)$)");
  if (value.is_object()) {
    for (auto& [key, member] : value.MutableEntries())
      member = RedactHelmValue(fmt::format("{}.{}", path, std::string_view(key)), member);
  } else if (!value.is_boolean() && RE2::PartialMatch(path, credential)) {
    return Json(std::string(kRedacted));
  }
  return Redact(std::move(value));
}

SharedJson WithoutSchemas(const SharedJson& object) {
  if (Text(*object, "kind") != kube::kCustomResourceDefinitions.kind) return object;
  Json slim = CopyExcept(*object, "spec");
  slim["spec"] = CopyExcept(At(*object, "spec"), "versions");
  for (const Json& version : Items(*object, "spec", "versions")) {
    slim["spec"]["versions"].push_back(CopyExcept(version, "schema"));
  }
  return Share(std::move(slim));
}

}  // namespace arcsim::sim
