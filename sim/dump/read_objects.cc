#include "sim/dump/read_objects.h"

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/dump/kinds.h"

namespace arcsim::dump {
namespace {

std::string ExpectedInputOf(std::string_view command) {
  return fmt::format("{} reads what `kubectl get -o yaml` or `-o json` prints", command);
}

// The output of one command, and how many lines of the file come before it.
struct Piece {
  std::string_view text;
  int lines_before = 0;
};

// With `>>`, nothing parts one command's output from the next. Each starts with a brace, or with
// the first of its sorted keys.
std::vector<Piece> SplitAppended(std::string_view text) {
  std::vector<Piece> pieces = {{text}};
  bool has_begun = false;
  int line = 0;
  for (std::string_view rest = text; !rest.empty(); ++line) {
    if (rest.starts_with("---")) has_begun = false;
    if ((rest.starts_with('{') || rest.starts_with("apiVersion:")) &&
        std::exchange(has_begun, true)) {
      pieces.back().text.remove_suffix(rest.size());
      pieces.push_back({rest, line});
    }
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  return pieces;
}

std::vector<YamlDocument> ParsePiece(const Piece& piece, const std::string& file,
                                     std::string_view command) {
  // JSON's own parser is several times as fast, and YAML's gives an error its line.
  if (Trim(piece.text).starts_with('{')) {
    if (Result<Json> json = ParseJson(piece.text); json.ok()) {
      std::vector<YamlDocument> documents(1);
      documents.front() = {*std::move(json), {.line = 1}};
      return documents;
    }
  }
  try {
    return ParseYaml(piece.text, file);
  } catch (const InputError& error) {
    throw InputError({file, error.location().line + piece.lines_before},
                     fmt::format("{}; {}", error.cause(), ExpectedInputOf(command)));
  }
}

// An Event of either API, with the fields that the core API's recorder fills in.
void ToCoreEvent(Json& event) {
  event["apiVersion"] = kube::kEvents.api_version();
  const auto fill = [&](const char* field, Json value) {
    if (!Has(event, field)) event[field] = std::move(value);
  };
  fill("involvedObject", At(event, "regarding"));
  fill("message", At(event, "note"));
  fill("lastTimestamp", At(event, "series", "lastObservedTime"));
  fill("lastTimestamp", At(event, "deprecatedLastTimestamp"));
  fill("lastTimestamp", At(event, "eventTime"));
  fill("lastTimestamp", At(event, "metadata", "creationTimestamp"));
}

void AddObject(Json object, const Location& location, std::string_view command, Listing& listing) {
  if (Text(object, "kind").empty() || Text(object, "apiVersion").empty() ||
      Text(object, "metadata", "name").empty()) {
    throw InputError(location, fmt::format("expected an object with apiVersion, kind and "
                                           "metadata.name; {}",
                                           ExpectedInputOf(command)));
  }
  for (const char* field : {"creationTimestamp", "deletionTimestamp"}) {
    if (!Has(object, "metadata", field) || ParseTime(Text(object, "metadata", field))) continue;
    throw InputError(location,
                     fmt::format("the {} of {} {} is {}, which is not an RFC 3339 time", field,
                                 Text(object, "kind"), Text(object, "metadata", "name"),
                                 Dump(At(object, "metadata", field))));
  }
  if (const std::string& ns = Text(object, "metadata", "namespace"); !ns.empty())
    listing.namespaces.insert(ns);
  object["metadata"].erase("managedFields");
  if (Text(object, "apiVersion").starts_with("events.k8s.io/") ||
      (Text(object, "kind") == kube::kEvents.kind && Text(object, "apiVersion") == "v1")) {
    ToCoreEvent(object);
  }
  if (Text(object, "kind") == kube::kSecrets.kind) {
    // kubectl's last applied configuration, an annotation, repeats the data.
    object["metadata"].erase("annotations");
    for (const char* field : {"data", "stringData"}) object.erase(field);
  }
  kube::Object read(Share(std::move(object)));
  if (ResourceOf(read) == nullptr) return;
  listing.kinds.insert(read.kind());
  listing.objects.push_back(std::move(read));
}

Listing ReadList(YamlDocument& list, const std::string& file, int lines_before,
                 std::string_view command) {
  const std::string kind = Text(list.value, "kind");
  // kubectl prints `kind` after `items`.
  if (!kind.ends_with("List")) {
    throw InputError({file, list.lines.line + lines_before},
                     "this list has items but no `kind: List`, so it was cut short");
  }
  // The API server's own lists, such as a PodList, do not repeat the kind in each item.
  const std::string item_kind = kind.substr(0, kind.size() - std::string_view("List").size());
  const Json api_version = At(list.value, "apiVersion");
  const auto lines = std::ranges::find(list.lines.parts, "items", &LineTree::key);
  Listing listing;
  for (std::size_t i = 0; i < Items(list.value, "items").size(); ++i) {
    Json& item = list.value["items"][i];
    if (item.is_object() && !item_kind.empty()) {
      item.emplace("kind", item_kind);
      item.emplace("apiVersion", api_version);
    }
    const int line = lines != list.lines.parts.end() ? lines->parts.at(i).line : list.lines.line;
    AddObject(std::move(item), {file, line + lines_before}, command, listing);
  }
  return listing;
}

}  // namespace

std::vector<Listing> ReadListings(std::string_view text, const std::string& file,
                                  std::string_view command) {
  std::vector<Listing> listings;
  Listing loose{.is_list = false};
  for (const Piece& piece : SplitAppended(text)) {
    for (YamlDocument& document : ParsePiece(piece, file, command)) {
      const Location location{file, document.lines.line + piece.lines_before};
      if (document.value.is_object() && document.value.contains("items")) {
        listings.push_back(ReadList(document, file, piece.lines_before, command));
      } else if (document.value.is_array()) {
        for (Json& item : document.value) AddObject(std::move(item), location, command, loose);
      } else {
        AddObject(std::move(document.value), location, command, loose);
      }
    }
  }
  listings.push_back(std::move(loose));
  return listings;
}

std::optional<Time> DeletionBegan(const kube::Object& object) {
  const std::optional<Time> due = ParseTime(Text(object.metadata(), "deletionTimestamp"));
  if (!due) return std::nullopt;
  const auto grace = static_cast<double>(Int(object.metadata(), "deletionGracePeriodSeconds"));
  return std::max(object.created(), std::max(*due, Time()) - FromSeconds(grace));
}

}  // namespace arcsim::dump
