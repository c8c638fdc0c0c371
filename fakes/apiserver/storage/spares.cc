#include "fakes/apiserver/storage/spares.h"

namespace arcsim::apiserver {
namespace {

constexpr std::size_t kMostSpares = 64;

void Overwrite(Json& target, const Json& source);

// Both are sorted, so one pass finds the entries to keep, to add and to drop.
void OverwriteEntries(Json::object_t& target, const Json::object_t& source) {
  auto next = target.begin();
  for (const auto& [key, value] : source) {
    int order = 1;
    while (next != target.end() && (order = next->first.compare(key)) < 0) {
      next = target.erase(next);
    }
    if (order == 0) {
      Overwrite((next++)->second, value);
    } else {
      target.emplace_hint(next, key, value);
    }
  }
  target.erase(next, target.end());
}

void OverwriteItems(Json::array_t& target, const Json::array_t& source) {
  target.resize(source.size());
  for (std::size_t i = 0; i < source.size(); ++i) Overwrite(target[i], source[i]);
}

void Overwrite(Json& target, const Json& source) {
  if (target.is_string() && source.is_string()) {
    target.get_ref<std::string&>() = source.get_ref<const std::string&>();
  } else if (target.is_object() && source.is_object()) {
    OverwriteEntries(target.get_ref<Json::object_t&>(), AsEntries(source));
  } else if (target.is_array() && source.is_array()) {
    OverwriteItems(target.get_ref<Json::array_t&>(), AsItems(source));
  } else {
    target = source;
  }
}

}  // namespace

void Spares::Offer(SharedJson object) {
  if (object.use_count() != 1 || spares_.size() == kMostSpares) return;
  spares_.push_back(std::move(*std::const_pointer_cast<Json>(std::move(object))));
}

Json Spares::Copy(const Json& original) {
  if (spares_.empty()) return original;
  Json copy = std::move(spares_.back());
  spares_.pop_back();
  Overwrite(copy, original);
  return copy;
}

}  // namespace arcsim::apiserver
