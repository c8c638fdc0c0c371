#pragma once

#include <string>
#include <vector>

#include "fakes/apiserver/call.h"

namespace arcsim::apiserver {

// Gives objects the version and the form that a request accepts: whole, metadata only, or a Table.
class Presenter {
 public:
  // `many` is whether the reply is a list.
  static Result<Presenter> For(const Call& call, bool many);

  // From an object as stored. A Table for a watch has its columns only in the first event.
  SharedJson One(const SharedJson& stored, Time now, bool with_columns = true) const;
  SharedJson Many(const std::vector<SharedJson>& stored, Json list_metadata, Time now) const;
  // The object of a BOOKMARK event.
  SharedJson Bookmark(Json metadata) const;

 private:
  enum class Form { kWhole, kMetadata, kTable };

  Json MetadataOf(const Json& object) const;
  Json TableOf(const std::vector<SharedJson>& stored, Json metadata, Time now) const;

  SharedKind kind_;
  Form form_ = Form::kWhole;
  std::string meta_version_;
  std::string row_object_;  // The includeObject parameter.
};

// One of the comma-separated choices of an Accept header.
struct MediaRange {
  std::string media_type;
  StringMap parameters;
};

std::vector<MediaRange> ParseAccept(std::string_view header);

}  // namespace arcsim::apiserver
