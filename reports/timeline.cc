#include "reports/timeline.h"

#include <new>

#include <zlib.h>

#include "core/base/encoding.h"
#include "core/base/json.h"

namespace arcsim::reports {
namespace {

// Writes the JSON piece by piece, since one tree of a long run would take ten times its text.
class TimelineWriter {
 public:
  explicit TimelineWriter(const Timeline& timeline) : began_(timeline.began) {
    text_ = Dump({{"duration", Offset(timeline.ended)},
                  {"strikesLeftOut", timeline.strikes.left_out},
                  {"errorsLeftOut", timeline.errors.left_out},
                  {"abridgedObjects", timeline.abridged_objects}});
    text_.pop_back();
    AddList("steps", timeline.steps);
    AddList("faults", timeline.faults);
    AddList("jobs", timeline.jobs);
    AddList("runners", timeline.runners);
    AddList("pods", timeline.pods);
    AddList("strikes", timeline.strikes.kept);
    AddList("errors", timeline.errors.kept);
    AddList("objects", timeline.objects);
    text_ += '}';
  }

  const std::string& text() const { return text_; }

 private:
  template <class Item>
  void AddList(std::string_view name, const std::vector<Item>& items) {
    text_.append(",\"").append(name).append("\":[");
    for (const Item& item : items) {
      if (&item != items.data()) text_ += ',';
      text_ += Dump(Encode(item));
    }
    text_ += ']';
  }

  // What set the world up before the first step is put at 0.
  std::int64_t Offset(Time time) const {
    return std::chrono::round<std::chrono::milliseconds>(std::max(time, began_) - began_).count();
  }

  Json Encode(const Track& track) const {
    Json json = {{"name", track.name}, {"group", track.group}, {"remark", track.remark}};
    if (!track.runner.empty()) json["runner"] = track.runner;
    if (track.ended) json["ended"] = Offset(*track.ended);
    for (const Track::Phase& phase : track.phases) {
      json["phases"].push_back(Json::array({Offset(phase.from), phase.state}));
    }
    return json;
  }

  Json Encode(const Marks::Mark& mark) const { return Json::array({Offset(mark.time), mark.text}); }

  Json Encode(const ObjectHistory& object) const {
    Json json = {{"kind", object.kind},
                 {"namespace", object.ns},
                 {"name", object.name},
                 {"latest", object.latest}};
    for (const Revision& revision : object.revisions) {
      json["revisions"].push_back(
          Json::array({Offset(revision.time), revision.user, revision.change, revision.detail,
                       revision.left_out}));
    }
    return json;
  }

  Time began_;
  std::string text_;
};

std::string Deflate(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string packed(size, '\0');
  // With room for the worst case, it can only run out of memory.
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(text.data()), text.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

}  // namespace

std::string PackTimeline(const Timeline& timeline) {
  return EncodeBase64(Deflate(TimelineWriter(timeline).text()));
}

}  // namespace arcsim::reports
