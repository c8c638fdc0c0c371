#include "fakes/apiserver/wire/presenter.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/types/protobuf.h"
#include "fakes/apiserver/wire/columns.h"

namespace arcsim::apiserver {
namespace {

// Every reply is JSON. That is YAML too, and clients that prefer protobuf go by the Content-Type.
bool IsKnownMediaType(const MediaRange& choice) {
  const std::string& type = choice.media_type;
  return type == "application/json" || type == "application/yaml" || type == "application/*" ||
         type == "*/*" || type == types::kProtobufContentType;
}

bool CanAnswer(const MediaRange& choice) {
  if (!IsKnownMediaType(choice)) return false;
  const std::string& form = Lookup(choice.parameters, "as");
  const std::string& version = Lookup(choice.parameters, "v");
  return form.empty() || (Lookup(choice.parameters, "g") == "meta.k8s.io" &&
                          (version == "v1" || version == "v1beta1") &&
                          (form == "Table" || form == "PartialObjectMetadata" ||
                           form == "PartialObjectMetadataList"));
}

// As Go prints the type that a real server holds objects in.
std::string InternalTypeName(const Kind& kind, bool list) {
  if (kind.custom) return list ? "*unstructured.UnstructuredList" : "*unstructured.Unstructured";
  return fmt::format("*{}.{}", GoPackageOf(kind), list ? kind.list_kind : kind.resource.kind);
}

void NoteCompletion(const kube::Object& pod, Json& row) {
  const std::string& phase = Text(pod.status(), "phase");
  if (phase != "Succeeded" && phase != "Failed") return;
  row["conditions"].push_back(
      {{"type", "Completed"},
       {"status", "True"},
       {"reason", phase},
       {"message", phase == "Failed" ? "The pod failed." : "The pod has completed successfully."}});
}

}  // namespace

std::vector<MediaRange> ParseAccept(std::string_view header) {
  std::vector<MediaRange> choices;
  for (const std::string& clause : Split(header, ',')) {
    MediaRange& choice = choices.emplace_back();
    for (const std::string& part : Split(clause, ';')) {
      const std::string_view text = Trim(part);
      const std::size_t equals = text.find('=');
      if (equals == std::string_view::npos) {
        choice.media_type = text;
      } else {
        choice.parameters.emplace(text.substr(0, equals), text.substr(equals + 1));
      }
    }
  }
  return choices;
}

Result<Presenter> Presenter::For(const Call& call, bool many) {
  Presenter presenter;
  presenter.kind_ = call.kind;
  const std::string& accept = call.request.headers.Get("accept");
  if (accept.empty() || accept == "application/json") return presenter;

  const std::vector<MediaRange> choices = ParseAccept(accept);
  const auto choice = std::ranges::find_if(choices, CanAnswer);
  if (choice == choices.end()) {
    const std::string offered =
        fmt::format("application/json, application/yaml, {}", types::kProtobufContentType);
    if (call.kind->custom || std::ranges::any_of(choices, IsKnownMediaType)) {
      return NotAcceptable("only the following media types are accepted: " + offered);
    }
    return Status(406, "NotAcceptable",
                  "406: Not Acceptable\n\nAvailable representations: " + offered, Json::object());
  }
  const std::string& form = Lookup(choice->parameters, "as");
  if (form.empty()) return presenter;
  presenter.meta_version_ = "meta.k8s.io/" + Lookup(choice->parameters, "v");
  presenter.form_ = form == "Table" ? Form::kTable : Form::kMetadata;
  if (form != "Table" && form.ends_with("List") != many) {
    return NotAcceptable(fmt::format("you requested {}, but the requested object is {}a list ({})",
                                     form, many ? "" : "not ", InternalTypeName(*call.kind, many)));
  }
  const std::string& included = presenter.row_object_ = call.request.query.Get("includeObject");
  if (!included.empty() && included != "None" && included != "Metadata" && included != "Object") {
    return BadRequest(fmt::format(
        "Unable to convert to Table as requested: includeObject: Invalid value: {}: must be "
        "'Metadata', 'Object', 'None', or empty",
        Quote(included)));
  }
  return presenter;
}

SharedJson Presenter::One(const SharedJson& stored, Time now, bool with_columns) const {
  if (form_ == Form::kWhole) return InVersionOf(*kind_, stored);
  if (form_ == Form::kMetadata) return Share(MetadataOf(*stored));
  Json table =
      TableOf({stored}, {{"resourceVersion", Text(*stored, "metadata", "resourceVersion")}}, now);
  if (!with_columns) table["columnDefinitions"] = nullptr;
  return Share(std::move(table));
}

SharedJson Presenter::Many(const std::vector<SharedJson>& stored, Json list_metadata,
                           Time now) const {
  if (form_ == Form::kTable) return Share(TableOf(stored, std::move(list_metadata), now));
  const bool whole = form_ == Form::kWhole;
  Json list;
  list["apiVersion"] = whole ? kind_->api_version : meta_version_;
  list["kind"] = whole ? kind_->list_kind : "PartialObjectMetadataList";
  if (whole && kind_->custom) list_metadata.emplace("continue", "");
  list["metadata"] = std::move(list_metadata);
  Json& items = list["items"] = whole ? Json::array() : Json();
  for (const SharedJson& object : stored) {
    items.push_back(whole ? *InVersionOf(*kind_, object) : MetadataOf(*object));
    if (whole && !kind_->custom) {
      items.back().erase("apiVersion");
      items.back().erase("kind");
    }
  }
  return Share(std::move(list));
}

SharedJson Presenter::Bookmark(Json metadata) const {
  Json object;
  object["metadata"] = std::move(metadata);
  if (form_ == Form::kWhole) {
    object["apiVersion"] = kind_->api_version;
    object["kind"] = kind_->resource.kind;
  } else {
    object["apiVersion"] = meta_version_;
    object["kind"] = form_ == Form::kTable ? "Table" : "PartialObjectMetadata";
  }
  return Share(std::move(object));
}

Json Presenter::MetadataOf(const Json& object) const {
  return {{"apiVersion", meta_version_},
          {"kind", "PartialObjectMetadata"},
          {"metadata", At(object, "metadata")}};
}

Json Presenter::TableOf(const std::vector<SharedJson>& stored, Json metadata, Time now) const {
  Json table = {{"apiVersion", meta_version_}, {"kind", "Table"}, {"rows", Json::array()}};
  table["metadata"] = std::move(metadata);
  const std::vector<Column> columns = ColumnsOf(*kind_);
  for (const Column& column : columns) {
    table["columnDefinitions"].push_back({{"name", column.name},
                                          {"type", column.type},
                                          {"format", column.format},
                                          {"description", column.description},
                                          {"priority", column.priority}});
  }
  for (const SharedJson& object : stored) {
    const SharedJson served = InVersionOf(*kind_, object);
    // A built-in kind has one set of columns for all its versions.
    const kube::Object printed(kind_->custom ? served : object);
    Json row = {{"object", nullptr}};
    for (const Column& column : columns) row["cells"].push_back(column.cell(printed, now));
    if (row_object_ != "None")
      row["object"] = row_object_ == "Object" ? *served : MetadataOf(*object);
    if (kind_->name == "pods") NoteCompletion(printed, row);
    table["rows"].push_back(std::move(row));
  }
  return table;
}

}  // namespace arcsim::apiserver
