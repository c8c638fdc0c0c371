#include "sim/commands/diff/normalizer.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/keys.h"
#include "core/base/encoding.h"
#include "core/base/json_parse.h"

namespace arcsim::diff {
namespace {

constexpr std::size_t kSuffixLength = 5;

bool VariesByRun(const std::string& key) {
  static const RE2 varying(
      "(?i).*hash|.*patch-?id|runnerId|jitToken|runnerJITConfig|containerID|restartCount|"
      "(observed)?generation|resourceVersion|job(Request)?Id|workflowRunId|jobDisplayName");
  return RE2::FullMatch(key, varying);
}

bool HoldsScaleSetId(const std::string& key) {
  static const RE2 spellings("(?i)(runner)?[-_]?scale[-_]?set[-_]?id");
  return RE2::FullMatch(key, spellings);
}

Json Decoded(const Json& data) {
  Json decoded = Json::object();
  for (const auto& [key, value] : AsEntries(data)) {
    const std::string text = DecodeBase64(AsText(value)).value_or("");
    Result<Json> parsed = ParseJson(text);
    decoded[key] = parsed.ok() && parsed->is_object() ? *std::move(parsed) : Json(text);
  }
  return decoded;
}

}  // namespace

void Normalizer::Learn(const kube::Object& written) {
  const std::string& name = written.name();
  if (Has(written.metadata(), "generateName") && name.size() > kSuffixLength) {
    random_suffixes_.insert(name.substr(name.size() - kSuffixLength));
  }
  if (written.kind() == "AutoscalingRunnerSet") LearnScaleSetId(written);
}

// Ids follow the order of registration, which varies from run to run. So an id is replaced by the
// group, name and URL that it was registered for.
void Normalizer::LearnScaleSetId(const kube::Object& scale_set) {
  const std::string& id = scale_set.annotation(names::kScaleSetIdAnnotation);
  if (id.empty() || scale_sets_by_id_.contains(id)) return;
  const std::string registered =
      fmt::format("{}/{} at {}", scale_set.annotation(names::kGroupNameAnnotation),
                  scale_set.annotation(names::kScaleSetNameAnnotation),
                  Text(scale_set.spec(), "githubConfigUrl"));
  // Numbered, so that the id of an earlier registration is still a difference.
  scale_sets_by_id_[id] = fmt::format("id {} of {}", ++registrations_[registered], registered);
}

Json Normalizer::Normalize(const kube::Object& object) const {
  Json json = object.json();
  json["metadata"].erase("managedFields");
  if (object.kind() == "Secret" && Has(json, "data")) json["data"] = Decoded(json["data"]);
  // A merge patch writes a zero only over another number. So whether a status field is 0 or absent
  // depends on its earlier values, and the two count as equal.
  for (const auto& [key, value] : AsEntries(object.status())) {
    if (value == 0) json["status"].erase(key);
  }
  return Masked(json);
}

Json Normalizer::Masked(const Json& value) const {
  if (value.is_string()) return MaskedText(AsText(value));
  if (!value.is_structured()) return value;
  Json masked = value.is_object() ? Json::object() : Json::array();
  for (const Json& item : AsItems(value)) masked.push_back(Masked(item));
  for (const auto& [key, field] : AsEntries(value)) {
    // Keys that are masked alike, such as the ids of failed pods, must still count as several.
    std::string name = MaskedText(key);
    while (masked.contains(name)) name += '\'';
    masked[name] = MaskedField(key, field);
  }
  return masked;
}

Json Normalizer::MaskedField(const std::string& key, const Json& field) const {
  if (field.is_structured()) return Masked(field);
  if (VariesByRun(key)) return "*";
  if (HoldsScaleSetId(key)) {
    const auto known = scale_sets_by_id_.find(field.is_string() ? AsText(field) : Dump(field));
    if (known != scale_sets_by_id_.end()) return known->second;
  }
  return Masked(field);
}

std::string Normalizer::MaskedText(std::string text) const {
  static const RE2 varying(R"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
                           R"(|\d{4}-\d\d-\d\dT[\d:.]+Z|\b10\.\d+\.\d+\.\d+\b)");
  static const RE2 token_volume(R"(^(kube-api-access-)\w{5}$)");
  RE2::GlobalReplace(&text, varying, "*");
  RE2::Replace(&text, token_volume, R"(\1*)");
  for (std::size_t end = text.size(); end >= kSuffixLength; --end) {
    const bool ends_word =
        end == text.size() || std::isalnum(static_cast<unsigned char>(text[end])) == 0;
    if (ends_word && random_suffixes_.contains(text.substr(end - kSuffixLength, kSuffixLength))) {
      text.replace(end - kSuffixLength, kSuffixLength, "*");
      end -= kSuffixLength - 1;
    }
  }
  return text;
}

}  // namespace arcsim::diff
