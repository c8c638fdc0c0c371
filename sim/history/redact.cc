#include "sim/history/redact.h"

#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "core/types/three_way.h"

namespace arcsim::sim {
namespace {

bool NamesSecretVariable(const std::string& name) {
  static const RE2 secret("(?i)(TOKEN|PASSWORD|PASSWD|SECRET|_KEY|JITCONFIG|CREDENTIALS?)$");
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
  if (!Contains(text, "@")) return text;
  static const RE2 password(R"((://[^/:@\s]*):[^/@\s]+@)");
  RE2::GlobalReplace(&text, password, "\\1:" + std::string(kRedacted) + "@");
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
