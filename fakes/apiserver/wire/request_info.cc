#include "fakes/apiserver/wire/request_info.h"

#include "core/base/text.h"
#include "core/kube/selector.h"

namespace arcsim::apiserver {
namespace {

// Hands out the segments of a path, and then empty ones.
class Segments {
 public:
  explicit Segments(std::string_view path) : rest_(Trim(path, "/")) {}

  bool empty() const { return rest_.empty(); }
  std::string_view Peek() const { return rest_.substr(0, rest_.find('/')); }
  std::string_view Take() {
    const std::string_view segment = Peek();
    rest_.remove_prefix(std::min(segment.size() + 1, rest_.size()));
    return segment;
  }

 private:
  std::string_view rest_;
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
  RequestInfo info;
  if (prefix == "apis") info.group = segments.Take();
  info.version = segments.Take();
  if ((prefix != "api" && prefix != "apis") || segments.empty()) {
    info = {.verb = Lower(request.method), .path = request.path.empty() ? "/" : request.path};
    return info;
  }

  const bool watch_path = segments.Peek() == "watch" && request.method == "GET";
  if (watch_path) segments.Take();
  std::string_view resource = segments.Take();
  std::string_view name = segments.Take();
  if (resource == "namespaces") {
    info.ns = name;
    if (!segments.empty() && segments.Peek() != "status" && segments.Peek() != "finalize") {
      resource = segments.Take();
      name = segments.Take();
      info.malformed = resource == "namespaces";
    }
  }
  info.resource = resource;
  info.name = name;
  info.subresource = segments.Take();
  info.malformed |= !segments.empty();

  info.verb = watch_path ? "watch" : ResourceVerb(request, !info.name.empty());
  if (info.name.empty() && (info.verb == "list" || info.verb == "watch")) {
    info.name = SelectedName(request.query);
  }
  return info;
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
