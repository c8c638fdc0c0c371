#include "fakes/apiserver/verbs/list_options.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

Result<SelectableField> FindSelectable(const Kind& kind, const std::string& label) {
  const bool has_own_fields = kind.custom || !kind.fields.empty();
  if (label == "metadata.name" ||
      (label == "metadata.namespace" && (kind.resource.namespaced || !has_own_fields))) {
    return SelectableField{label, label};
  }
  const auto found = std::ranges::find(kind.fields, label, &SelectableField::label);
  if (found != kind.fields.end()) {
    return SelectableField{label, found->path.empty() ? label : found->path, found->when_absent,
                           found->other_path};
  }
  if (kind.name == "jobs.batch") {
    return BadRequest(fmt::format("field label {} not supported for Job", Quote(label)));
  }
  if (has_own_fields) return BadRequest("field label not supported: " + label);
  return BadRequest(
      Quote(label) +
      R"( is not a known field selector: only "metadata.name", "metadata.namespace")");
}

Status CheckCombination(const ListOptions& options, bool watch) {
  using schema::FieldError;
  schema::FieldErrors errors;
  const std::string field = "resourceVersionMatch";
  const auto forbid = [&](bool broken, const char* why) {
    if (broken) errors.push_back(FieldError::Forbidden(field, why));
  };
  const std::string& match = options.match;
  const bool streaming = options.send_initial_events.has_value();
  forbid(watch && streaming && match != "NotOlderThan",
         "sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
  if (!match.empty()) {
    forbid(watch && !streaming,
           "resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
    forbid(!watch && !options.revision,
           "resourceVersionMatch is forbidden unless resourceVersion is provided");
    forbid(!options.continue_token.empty(),
           "resourceVersionMatch is forbidden when continue is provided");
    if (match != "NotOlderThan" && (watch || match != "Exact")) {
      errors.push_back(FieldError::NotSupported(
          field, match, watch ? Strings{"NotOlderThan"} : Strings{"Exact", "NotOlderThan", ""}));
    }
    forbid(!watch && match == "Exact" && options.revision == 0,
           R"(resourceVersionMatch "exact" is forbidden for resourceVersion "0")");
  }
  if (streaming && !watch) {
    errors.push_back(
        FieldError::Forbidden("sendInitialEvents", "sendInitialEvents is forbidden for list"));
  }
  return schema::ToStatus(errors, "meta.k8s.io", "ListOptions", "");
}

}  // namespace

Result<Filter> Filter::Of(const Call& call) {
  const Params& query = call.request.query;
  Filter filter;
  ARCSIM_ASSIGN(filter.labels_, kube::LabelSelector::Parse(query.Get("labelSelector")));
  ARCSIM_ASSIGN(const auto fields, kube::FieldSelector::Parse(query.Get("fieldSelector")));
  std::vector<kube::FieldSelector::Term> terms = fields.terms();
  if (!call.info.name.empty()) terms.push_back({"metadata.name", call.info.name});
  for (kube::FieldSelector::Term& term : terms) {
    ARCSIM_ASSIGN(SelectableField field, FindSelectable(*call.kind, term.field));
    filter.fields_.push_back({std::move(field), std::move(term)});
  }

  filter.range_.prefix = StorageKey(call.ns(), "");
  if (!call.info.name.empty() && (!call.ns().empty() || !call.kind->resource.namespaced)) {
    filter.range_.key = StorageKey(call.ns(), call.info.name);
  }
  for (const kube::LabelSelector::Requirement& requirement : filter.labels_.requirements()) {
    if (requirement.op != kube::LabelSelector::Operator::kEquals) continue;
    filter.range_.label = requirement.key;
    filter.range_.label_value = requirement.values.front();
  }
  return filter;
}

bool Filter::Matches(const std::string& key, const Json& object) const {
  if (!key.starts_with(range_.prefix)) return false;
  if (!labels_.empty() && !labels_.Matches(At(object, "metadata", "labels"))) return false;
  return std::ranges::all_of(fields_, [&](const FieldTest& test) {
    std::string value = kube::FieldText(object, test.field.path);
    if (value.empty() && !test.field.other_path.empty()) {
      value = kube::FieldText(object, test.field.other_path);
    }
    return ((value.empty() ? test.field.when_absent : value) == test.term.value) == test.term.equal;
  });
}

Result<ListOptions> ListOptions::Of(const Call& call) {
  const Params& query = call.request.query;
  ListOptions options{.match = query.Get("resourceVersionMatch"),
                      .continue_token = query.Get("continue"),
                      .bookmarks = QueryFlag(query, "allowWatchBookmarks")};
  ARCSIM_ASSIGN(options.filter, Filter::Of(call));
  ARCSIM_ASSIGN(const auto limit, QueryInt(query, "limit"));
  ARCSIM_ASSIGN(const auto timeout, QueryInt(query, "timeoutSeconds"));
  options.limit = limit.value_or(0);
  options.timeout_seconds = timeout.value_or(0);
  if (query.Has("sendInitialEvents")) {
    options.send_initial_events = QueryFlag(query, "sendInitialEvents");
  }
  const Result<std::optional<Revision>> revision = ParseRevision(query.Get("resourceVersion"));
  if (!revision.ok() && call.info.verb == "watch") return revision.status();
  if (!revision.ok()) return BadRequest("invalid resource version: " + revision.status().message());
  options.revision = *revision;
  ARCSIM_TRY(CheckCombination(options, call.info.verb == "watch"));
  return options;
}

Status CheckReached(std::optional<Revision> wanted, Revision current) {
  if (wanted.value_or(0) <= current) return {};
  return WithCause(
      {504,
       "Timeout",
       fmt::format("Timeout: Too large resource version: {}, current: {}", *wanted, current),
       {{"retryAfterSeconds", 1}}},
      {{"reason", "ResourceVersionTooLarge"}, {"message", "Too large resource version"}});
}

Result<std::optional<Revision>> ParseRevision(const std::string& text) {
  const std::optional<Revision> revision = ParseInt(text);
  if (text.empty() || (revision && *revision >= 0)) return revision;
  return Status(500, "",
                fmt::format("resourceVersion: Invalid value: {0}: strconv.ParseUint: parsing {0}: "
                            "invalid syntax",
                            Quote(text)));
}

}  // namespace arcsim::apiserver
