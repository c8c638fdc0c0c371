#include "fakes/apiserver/wire/decoding.h"

#include <set>

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/kube/go_text.h"
#include "core/types/protobuf.h"
#include "fakes/apiserver/wire/json_outline.h"
#include "fakes/schema/builtin.h"
#include "fakes/schema/pod/defaults.h"

namespace arcsim::apiserver {
namespace {

constexpr std::string_view kTypeMetaStruct =
    R"(struct { APIVersion string "json:\"apiVersion,omitempty\""; )"
    R"(Kind string "json:\"kind,omitempty\"" })";

std::string UnknownFieldError(std::string_view path) { return "unknown field " + Quote(path); }

// Appends a strict decoding error for each repeated key.
Result<Json> ParseYamlText(std::string_view text, Strings& strict_errors) {
  if (Trim(text).starts_with('{')) {
    if (Result<Json> json = ParseJson(text); json.ok()) return json;
  }
  try {
    std::vector<LineTree> repeats;
    std::vector<YamlDocument> documents = ParseYaml(text, "", &repeats);
    for (const LineTree& repeat : repeats) {
      strict_errors.push_back(
          fmt::format("line {}: key {} already set in map", repeat.line, Quote(repeat.key)));
    }
    return documents.empty() ? Json() : std::move(documents.front().value);
  } catch (const InputError& error) {
    return Status::Error(fmt::format("yaml: line {}: {}", error.location().line, error.cause()));
  }
}

bool IsJsonText(const Call& call) {
  return !call.request.body &&
         (call.media_type().empty() || call.media_type() == "application/json");
}

// `type` is null for a custom resource, which cannot be sent as protobuf.
Result<Json> ParseBody(const Call& call, const types::Type* type, Strings& strict_errors) {
  const Request& request = call.request;
  const std::string_view media = call.media_type();
  if (request.body) return *request.body;
  if (IsJsonText(call)) {
    return ParseJsonText(request.text).WithContext("couldn't get version/kind; json parse error");
  }
  if (media == "application/yaml") return ParseYamlText(request.text, strict_errors);
  if (type != nullptr && media == types::kProtobufContentType) {
    return types::DecodeProtobuf(request.text, type);
  }
  return UnsupportedMediaType(
      fmt::format("application/json, application/yaml, {}", types::kProtobufContentType));
}

// Go finds the kind of a body before it looks at anything else.
Status CheckTypeMeta(const Json& body) {
  const std::string context = "couldn't get version/kind; json parse error: json: cannot unmarshal";
  if (!body.is_object() && !body.is_null()) {
    return Status::Error(fmt::format("{} {} into Go value of type {}", context,
                                     kube::JsonKindName(body), kTypeMetaStruct));
  }
  for (const char* field : {"apiVersion", "kind"}) {
    if (!Has(body, field) || At(body, field).is_string()) continue;
    return Status::Error(fmt::format("{} {} into Go struct field .{} of type string", context,
                                     kube::JsonKindName(At(body, field)), field));
  }
  return {};
}

std::string BodyText(const Call& call) {
  return call.request.body ? Dump(*call.request.body) : call.request.text;
}

Status Unrecognized(const Call& call, std::string_view kind, const Status& cause) {
  if (cause.code() != 0) return cause;
  constexpr std::size_t kShownBytes = 30;
  const std::string text = BodyText(call);
  std::string summary = text.empty() ? "<empty>" : "";
  for (const char byte : text.substr(0, kShownBytes)) {
    summary += text.front() == '{' ? std::string(1, byte)
                                   : fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  return BadRequest(
      fmt::format("the object provided is unrecognized (must be of type {}): {} ({}{})", kind,
                  cause.message(), summary, text.size() > kShownBytes ? " ..." : ""));
}

Status Unhandled(const Kind& kind, const Json& object, const Status& cause) {
  const std::string& api_version = Text(object, "apiVersion");
  return BadRequest(fmt::format(
      "{} in version {} cannot be handled as a {}: {}", Text(object, "kind"),
      Quote(api_version.substr(api_version.find('/') + 1)), kind.resource.kind, cause.message()));
}

Status WrongVersion(const Kind& kind, const Json& object) {
  return BadRequest(
      fmt::format("the API version in the data ({}) does not match the expected API version ({})",
                  Text(object, "apiVersion"), kind.api_version));
}

// A custom resource of the wrong kind is left for validation to refuse.
Status CheckKind(const Call& call, const Kind& kind, Json& object) {
  if (!kind.custom) {
    const Status checked = CheckBuiltinKind(kind, object);
    return checked.ok() || checked.code() != 0 ? checked : Unhandled(kind, object, checked);
  }
  if (Text(object, "kind").empty()) {
    return Unrecognized(
        call, kind.resource.kind,
        Status::Error(fmt::format("Object 'Kind' is missing in '{}'", BodyText(call))));
  }
  return Text(object, "apiVersion") == kind.api_version ? Status() : WrongVersion(kind, object);
}

// The repeated keys of `text` and those of `unknown`, in the order written.
Strings StrictErrorsOf(std::string_view text, const std::vector<schema::PrunedField>& unknown) {
  std::set<std::string_view> paths;
  for (const schema::PrunedField& field : unknown) paths.insert(field.path);
  Strings strict_errors;
  for (const JsonOutline::Key& key : OutlineJson(text).keys) {
    if (paths.contains(key.path)) {
      strict_errors.push_back(UnknownFieldError(key.path));
    } else if (key.repeated) {
      strict_errors.push_back("duplicate field " + Quote(key.path));
    }
  }
  return strict_errors;
}

Json DeleteOptionsOfQuery(const Params& query) {
  Json options = Json::object();
  if (query.Has("dryRun")) options["dryRun"] = query.GetAll("dryRun");
  if (query.Has("propagationPolicy")) options["propagationPolicy"] = query.Get("propagationPolicy");
  if (query.Has("orphanDependents"))
    options["orphanDependents"] = QueryFlag(query, "orphanDependents");
  for (const char* name : {"uid", "resourceVersion"}) {
    if (query.Has(name)) options["preconditions"][name] = query.Get(name);
  }
  return options;
}

}  // namespace

Result<Json> DecodeObjectBody(Call& call, const Kind& kind) {
  Strings strict_errors;
  Result<Json> body = ParseBody(call, kind.custom ? nullptr : &kind.type(), strict_errors);
  const Status readable = body.ok() ? CheckTypeMeta(*body) : body.status();
  if (!readable.ok()) return Unrecognized(call, kind.resource.kind, readable);
  Json& object = *body;
  const bool repeats = IsJsonText(call) && RepeatsKeys(call.request.text, object);
  ARCSIM_TRY(CheckKind(call, kind, object));

  Result<std::vector<schema::PrunedField>> pruned = Normalize(kind, object);
  if (!pruned.ok()) return Unhandled(kind, object, pruned.status());
  if (kind.custom && repeats) {
    strict_errors = StrictErrorsOf(call.request.text, {});
  } else if (!kind.custom && IsJsonText(call) && (repeats || pruned->size() > 1)) {
    strict_errors = StrictErrorsOf(call.request.text, *pruned);
  }
  const Status tolerated = ApplyFieldValidation(call, *std::move(pruned), std::move(strict_errors));
  if (!tolerated.ok()) return Unhandled(kind, object, tolerated);
  return body;
}

Result<Json> DecodeDeleteOptions(const Call& call) {
  static const types::Type& type = *types::FindKind("v1", "DeleteOptions");
  const Request& request = call.request;
  if (!request.body && request.text.empty()) {
    Json options = DeleteOptionsOfQuery(request.query);
    ARCSIM_ASSIGN(const auto grace, QueryInt(request.query, "gracePeriodSeconds"));
    if (grace) options["gracePeriodSeconds"] = *grace;
    return options;
  }
  Strings ignored;
  Result<Json> options = ParseBody(call, &type, ignored);
  if (options.ok() && Has(*options, "kind") && Text(*options, "kind") != "DeleteOptions") {
    options = Status::Error(fmt::format("no kind {} is registered for version {}",
                                        Quote(Text(*options, "kind")),
                                        Quote(Text(*options, "apiVersion"))));
  }
  const Status decoded = options.ok() ? types::RoundTrip(type, *options) : options.status();
  if (decoded.ok()) return options;
  return decoded.code() != 0 ? decoded : Status(500, "", decoded.message());
}

Result<SharedJson> DecodePatchBody(const Call& call, Strings& strict_errors) {
  const Request& request = call.request;
  if (request.body) return request.body;
  if (call.IsApply()) {
    ARCSIM_ASSIGN(
        Json config,
        ParseYamlText(request.text, strict_errors).WithContext("error converting YAML to JSON"));
    return Share(std::move(config));
  }
  ARCSIM_ASSIGN(Json patch, ParseJsonText(request.text));
  if (RepeatsKeys(request.text, patch)) strict_errors = StrictErrorsOf(request.text, {});
  return Share(std::move(patch));
}

Status CheckBuiltinKind(const Kind& kind, Json& object) {
  const kube::Resource& resource = kind.resource;
  if (Text(object, "kind").empty()) object["kind"] = resource.kind;
  if (const std::string& sent = Text(object, "apiVersion");
      sent.empty() || (resource.kind == "Eviction" && sent == "policy/v1beta1")) {
    object["apiVersion"] = kind.api_version;
  }
  const std::string& api_version = Text(object, "apiVersion");
  const std::string& name = Text(object, "kind");
  if (name == resource.kind && api_version == kind.api_version) return {};

  const types::Type* sent = types::FindKind(api_version, name);
  // A real server still knows the types of versions that it no longer serves.
  const bool retired = api_version.starts_with(resource.group + "/v1beta");
  if (name == resource.kind && (sent != nullptr || retired)) return WrongVersion(kind, object);
  if (sent != nullptr) {
    return Status::Error(fmt::format("converting ({}) to ({}.{}): unknown conversion",
                                     sent->go_name, GoPackageOf(kind), resource.kind));
  }
  return Status::Error(fmt::format(
      R"(no kind {} is registered for version {} in scheme "pkg/api/legacyscheme/scheme.go:30")",
      Quote(name), Quote(api_version)));
}

Result<std::vector<schema::PrunedField>> Normalize(const Kind& kind, Json& object,
                                                   types::Decoder decoder, const Json& earlier) {
  if (kind.custom) return kind.custom->schema.Decode(object, earlier);
  // An empty list clears the managers, but a typed round trip would take it for no list at all.
  if (const Json& managers = At(object, "metadata", "managedFields");
      managers.is_array() && managers.empty()) {
    object["metadata"]["managedFields"].push_back(Json::object());
  }
  std::vector<types::UnknownField> unknown;
  ARCSIM_TRY(types::RoundTrip(kind.type(), object, &unknown, decoder, earlier));
  if (kind.resource == kube::kPods && At(object, "spec").IsSharedWith(At(earlier, "spec"))) {
    if (!At(object, "status").IsSharedWith(At(earlier, "status"))) schema::DefaultPodStatus(object);
  } else {
    schema::DefaultBuiltin(kind.resource, object);
  }
  std::vector<schema::PrunedField> pruned;
  pruned.reserve(unknown.size());
  for (types::UnknownField& field : unknown) {
    pruned.push_back({std::move(field.path), std::move(field.nearest)});
  }
  return pruned;
}

Status ApplyFieldValidation(Call& call, std::vector<schema::PrunedField> pruned,
                            Strings strict_errors) {
  call.pruned = std::move(pruned);
  if (call.validation == FieldValidation::kIgnore) return {};
  for (const schema::PrunedField& field : call.pruned) {
    strict_errors.push_back(UnknownFieldError(field.path));
  }
  std::set<std::string> seen;
  std::erase_if(strict_errors, [&](const std::string& text) { return !seen.insert(text).second; });
  if (call.validation == FieldValidation::kStrict && !strict_errors.empty()) {
    return Status::Error("strict decoding error: " + Join(strict_errors, ", "));
  }
  for (std::string& complaint : strict_errors) call.Warn(std::move(complaint));
  return {};
}

Kind BodyKind(const kube::Resource& resource) {
  return {.resource = resource, .api_version = resource.api_version()};
}

}  // namespace arcsim::apiserver
