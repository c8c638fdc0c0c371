#include <fmt/format.h>

#include "core/base/encoding.h"
#include "fakes/apiserver/verbs/list_options.h"
#include "fakes/apiserver/verbs/scale.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/wire/json_outline.h"
#include "fakes/apiserver/wire/presenter.h"

namespace arcsim::apiserver {
namespace {

// Where a page starts, and in which snapshot.
struct Cursor {
  Revision revision = 0;
  std::string from;
};

std::string EncodeCursor(const Cursor& cursor) {
  return EncodeBase64Url(
      Dump({{"v", "meta.k8s.io/v1"}, {"rv", cursor.revision}, {"start", cursor.from}}));
}

Result<Cursor> DecodeCursor(const std::string& token) {
  const auto invalid = [](std::string_view why) {
    return BadRequest(fmt::format("invalid continue token: continue key is not valid: {}", why));
  };
  const std::optional<std::string> text = DecodeBase64Url(token);
  if (!text) {
    const auto foreign = std::ranges::find_if(token, [](unsigned char letter) {
      return std::isalnum(letter) == 0 && letter != '-' && letter != '_';
    });
    return invalid(fmt::format("illegal base64 data at input byte {}",
                               std::min(foreign, token.end() - 1) - token.begin()));
  }
  const Result<Json> fields = ParseJsonText(*text);
  if (!fields.ok()) return invalid(fields.status().message());
  if (Text(*fields, "v") != "meta.k8s.io/v1") {
    return invalid("server does not recognize this encoded version " + Text(*fields, "v"));
  }
  if (Int(*fields, "rv") == 0 || Text(*fields, "start").empty()) {
    return invalid("incorrect encoded start (version meta.k8s.io/v1)");
  }
  return Cursor{Int(*fields, "rv"), Text(*fields, "start")};
}

Result<Cursor> StartOfPage(const ListOptions& options, const Table& table, Revision current) {
  const Revision wanted = options.revision.value_or(0);
  if (!options.continue_token.empty()) {
    ARCSIM_ASSIGN(Cursor cursor, DecodeCursor(options.continue_token));
    if (wanted != 0)
      return BadRequest("specifying resource version is not allowed when using continue");
    if (cursor.revision >= table.oldest()) return cursor;
    return Expired(
        "The provided continue parameter is too old to display a consistent list result. You can "
        "start a new list without the continue parameter.");
  }
  ARCSIM_TRY(CheckReached(wanted, current));
  const bool exact = options.match == "Exact" || (options.match.empty() && options.limit > 0);
  if (wanted == 0 || !exact) return Cursor{current};
  if (wanted < table.oldest())
    return Expired("The resourceVersion for the provided list is too old.");
  return Cursor{wanted};
}

}  // namespace

Result<Page> SelectPage(const Backend& backend, const Call& call) {
  ARCSIM_ASSIGN(const ListOptions options, ListOptions::Of(call));
  Table& table = *call.kind->table;
  ARCSIM_ASSIGN(const Cursor start, StartOfPage(options, table, backend.store.revision()));
  // Any version will do, so a real server answers from its cache, which does not page.
  const bool paged =
      options.limit > 0 && (options.revision != 0 || !options.continue_token.empty());

  Table::Range range = options.filter.range();
  range.from = start.from;
  Page page;
  std::string next;
  std::int64_t remaining = 0;
  table.Scan(range, start.revision, [&](const std::string& key, const SharedJson& object) {
    if (!paged || std::ssize(page.objects) < options.limit) {
      if (options.filter.Matches(key, *object)) page.objects.push_back(object);
      return true;
    }
    if (remaining++ == 0) next = key;
    return !options.filter.HasSelectors();
  });
  page.metadata["resourceVersion"] = std::to_string(start.revision);
  if (remaining > 0) {
    page.metadata["continue"] = EncodeCursor({start.revision, next});
    if (!options.filter.HasSelectors()) page.metadata["remainingItemCount"] = remaining;
  }
  return page;
}

Result<Response> ServeList(Backend& backend, Call& call) {
  ARCSIM_ASSIGN(Page page, SelectPage(backend, call));
  ARCSIM_ASSIGN(const Presenter presenter, Presenter::For(call, true));
  return Response{.body =
                      presenter.Many(page.objects, std::move(page.metadata), backend.clock.Now())};
}

Result<Response> ServeGet(Backend& backend, Call& call) {
  ARCSIM_ASSIGN(const auto revision, ParseRevision(call.request.query.Get("resourceVersion")));
  ARCSIM_TRY(CheckReached(revision, backend.store.revision()));
  const SharedJson stored = call.Stored();
  if (!stored) return call.Missing();
  return ObjectReply(backend, call, stored);
}

Result<Response> ServeLog(Backend& backend, Call& call) {
  const SharedJson pod = call.Stored();
  if (!pod) return call.Missing();
  if (!backend.log_source) return Response{.code = 204};
  return backend.log_source(kube::Object(pod), call.request.query);
}

Result<Response> ObjectReply(const Backend& backend, const Call& call, const SharedJson& stored,
                             int code) {
  if (call.info.subresource == "scale") {
    const SharedJson served = InVersionOf(*call.kind, stored);
    if (call.info.verb == "get") ARCSIM_TRY(CheckHasReplicas(*call.kind, *served));
    return Response{.body = Share(ScaleOf(*call.kind, *served))};
  }
  ARCSIM_ASSIGN(const Presenter presenter, Presenter::For(call, false));
  return Response{.code = code, .body = presenter.One(stored, backend.clock.Now())};
}

}  // namespace arcsim::apiserver
