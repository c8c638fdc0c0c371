#include "fakes/apiserver/wire/request_info.h"

#include <utility>

#include "core/base/text.h"
#include "core/kube/selector.h"

namespace arcsim::apiserver {
namespace {

// Hands out the segments of a path, and then empty ones.
class Segments {
 public:
  explicit Segments(std::string_view path) : rest_(Trim(path, "/")), next_(First(rest_)) {}

  bool empty() const { return rest_.empty(); }
  std::string_view Peek() const { return next_; }
  std::string_view Take() {
    rest_.remove_prefix(std::min(next_.size() + 1, rest_.size()));
    return std::exchange(next_, First(rest_));
  }

 private:
  static std::string_view First(std::string_view path) { return path.substr(0, path.find('/')); }

  std::string_view rest_;
  std::string_view next_;
};

std::string_view ResourceVerb(const Request& request, bool named) {
  const std::string_view method = request.method;
  if (method == "GET" || method == "HEAD") {
    if (named) return "get";
    return QueryFlag(request.query, "watch") ? "watch" : "list";
  }
  if (method == "PATCH") return "patch";
  if (method == "POST") return "create";
  if (method == "PUT") return "update";
  if (method == "DELETE") return named ? "delete" : "deletecollection";
  return "";
}

std::string SelectedName(const Params& query) {
  const Result<kube::FieldSelector> selector =
      kube::FieldSelector::Parse(query.Get("fieldSelector"));
  if (!selector.ok()) return "";
  for (const kube::FieldSelector::Term& term : selector->terms()) {
    if (term.equal && term.field == "metadata.name") return term.value;
  }
  return "";
}

}  // namespace

RequestInfo ParseRequestInfo(const Request& request) {
  Segments segments(request.path);
  const std::string_view prefix = segments.Take();
  const std::string_view group = prefix == "apis" ? segments.Take() : "";
  const std::string_view version = segments.Take();
  if ((prefix != "api" && prefix != "apis") || segments.empty()) {
    return {.verb = Lower(request.method), .path = request.path.empty() ? "/" : request.path};
  }

  const bool watch_path = segments.Peek() == "watch" && request.method == "GET";
  if (watch_path) segments.Take();
  std::string_view resource = segments.Take();
  std::string_view name = segments.Take();
  const std::string_view ns = resource == "namespaces" ? name : "";
  const bool in_namespace = resource == "namespaces" && !segments.empty() &&
                            segments.Peek() != "status" && segments.Peek() != "finalize";
  if (in_namespace) {
    resource = segments.Take();
    name = segments.Take();
  }
  const std::string_view subresource = segments.Take();
  const std::string_view verb = watch_path ? "watch" : ResourceVerb(request, !name.empty());
  const bool may_select = name.empty() && (verb == "list" || verb == "watch");
  return {.verb = std::string(verb),
          .group = std::string(group),
          .version = std::string(version),
          .resource = std::string(resource),
          .subresource = std::string(subresource),
          .ns = std::string(ns),
          .name = may_select ? SelectedName(request.query) : std::string(name),
          .malformed = !segments.empty() || (in_namespace && resource == "namespaces")};
}

bool QueryFlag(const Params& query, std::string_view name) {
  const std::string& value = query.Get(name);
  return query.Has(name) && value != "0" && !EqualIgnoringCase(value, "false");
}

Result<std::optional<std::int64_t>> QueryInt(const Params& query, std::string_view name) {
  const std::optional<std::int64_t> number = ParseInt(query.Get(name));
  if (number || !query.Has(name)) return number;
  return BadRequest("strconv.ParseInt: parsing " + Quote(query.Get(name)) + ": invalid syntax");
}

}  // namespace arcsim::apiserver
