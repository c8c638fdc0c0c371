#include "core/kube/json_patch.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/kube/go_text.h"

namespace arcsim::kube {
namespace {

constexpr std::size_t kMaxOperations = 10'000;
constexpr std::size_t kMaxCopiedBytes = std::size_t{3} << 20;

int Nesting(const Json& value) {
  if (!value.is_structured()) return 0;
  int deepest = 0;
  for (const Json& inner : value) deepest = std::max(deepest, Nesting(inner));
  return deepest + 1;
}

// The last step of a JSON pointer, in the object or array that the earlier steps lead to.
class Place {
 public:
  static Result<Place> Find(Json& root, const Json& pointer) {
    const Strings steps = Split(AsText(pointer), '/');
    if (steps.size() < 2) return Status::Error("a path must start with /");
    Place place(root, steps[1], 1);
    for (std::size_t i = 2; i < steps.size(); ++i) {
      Json* inner = place.Existing();
      if (inner == nullptr || !inner->is_structured()) return place.Missing();
      place = Place(*inner, steps[i], static_cast<int>(i));
    }
    return place;
  }

  // An object's missing key reads as null.
  Result<Json> Get() const {
    if (const Json* value = Existing()) return *value;
    if (parent_->is_array()) return Missing();
    return Json();
  }

  Result<Json> Remove() const {
    Json* value = Existing();
    if (value == nullptr) return Missing();
    Json removed = std::move(*value);
    if (parent_->is_array()) {
      parent_->erase(*Index(parent_->size()));
    } else {
      parent_->erase(key_);
    }
    return removed;
  }

  Status Add(Json value) const {
    if (depth_ + Nesting(value) > kMaxNesting) return Status::Error("the result nests too deeply");
    if (parent_->is_object()) {
      (*parent_)[key_] = std::move(value);
      return {};
    }
    auto& items = parent_->MutableItems();
    const auto index = key_ == "-" ? items.size() : Index(items.size() + 1);
    if (!index) return Missing();
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(*index), std::move(value));
    return {};
  }

  Status Replace(Json value) const {
    if (parent_->is_array()) ARCSIM_TRY(Remove());
    return Add(std::move(value));
  }

 private:
  Place(Json& parent, std::string_view step, int depth)
      : parent_(&parent), key_(ReplaceAll(ReplaceAll(step, "~1", "/"), "~0", "~")), depth_(depth) {}

  Status Missing() const { return Status::Error("there is nothing at " + Quote(key_)); }

  // A negative index counts from the end.
  std::optional<std::size_t> Index(std::size_t size) const {
    const auto index = ParseInt(key_);
    const auto count = static_cast<std::int64_t>(size);
    if (!index || *index >= count || *index < -count) return std::nullopt;
    return *index < 0 ? *index + count : *index;
  }

  Json* Existing() const {
    if (parent_->is_array()) {
      const auto index = Index(parent_->size());
      return index ? &(*parent_)[*index] : nullptr;
    }
    return parent_->Find(key_);
  }

  Json* parent_;
  std::string key_;
  int depth_;
};

Status TestEqual(const Json& found, const Json& wanted) {
  return found == wanted ? Status() : Status::Error("the test found " + Dump(found));
}

Status ApplyOperation(Json& target, const Json& operation, std::size_t& copied_bytes) {
  const std::string& op = Text(operation, "op");
  const Json& path = At(operation, "path");
  const bool whole = path.is_string() && AsText(path).empty();
  Json value = At(operation, "value");
  if (whole && op == "test") return TestEqual(target, value);
  if (whole && op == "replace" && value.is_structured()) {
    target = std::move(value);
    return {};
  }
  if (op == "move" || op == "copy") {
    ARCSIM_ASSIGN(const Place from, Place::Find(target, At(operation, "from")));
    ARCSIM_ASSIGN(value, op == "move" ? from.Remove() : from.Get());
    if (op == "copy") copied_bytes += Dump(value).size();
    if (copied_bytes > kMaxCopiedBytes) return Status::Error("the patch copies too much");
  }
  ARCSIM_ASSIGN(const Place place, Place::Find(target, path));
  if (op == "add" || op == "move" || op == "copy") return place.Add(std::move(value));
  if (op == "replace") return place.Replace(std::move(value));
  if (op == "remove") return place.Remove().status();
  if (op != "test") return Status::Error("there is no such operation");
  ARCSIM_ASSIGN(const Json found, place.Get());
  return TestEqual(found, value);
}

Status CheckOperations(const Json& patch) {
  const auto mismatch = [](const Json& value, std::string_view destination) {
    return BadRequest(fmt::format("error decoding patch: json: cannot unmarshal {} into Go {}",
                                  JsonKindName(value), destination));
  };
  if (!patch.is_array() && !patch.is_null()) {
    return mismatch(patch, "value of type []handlers.jsonPatchOp");
  }
  for (const Json& operation : AsItems(patch)) {
    if (!operation.is_object() && !operation.is_null()) {
      return mismatch(operation, "value of type handlers.jsonPatchOp");
    }
    for (const std::string_view key : {"op", "path", "from"}) {
      if (const Json& value = At(operation, key); !value.is_string() && !value.is_null()) {
        return mismatch(value, fmt::format("struct field jsonPatchOp.{} of type string", key));
      }
    }
  }
  if (patch.size() <= kMaxOperations) return {};
  return {413, "RequestEntityTooLarge",
          fmt::format("Request entity too large: The allowed maximum operations in a JSON patch is "
                      "{}, got {}",
                      kMaxOperations, patch.size())};
}

}  // namespace

Status ApplyJsonPatch(Json& target, const Json& patch, std::string* why) {
  ARCSIM_TRY(CheckOperations(patch));
  std::size_t copied_bytes = 0;
  for (const Json& operation : AsItems(patch)) {
    const Status applied = target.is_structured()
                               ? ApplyOperation(target, operation, copied_bytes)
                               : Status::Error("the target is neither an object nor a list");
    if (applied.ok()) continue;
    if (why != nullptr) {
      *why = fmt::format("{} {}: {}", Text(operation, "op"), Text(operation, "path"),
                         applied.message());
    }
    return Unprocessable();
  }
  return {};
}

Json MakeJsonPatch(const Json& before, const Json& after) {
  using Library = nlohmann::json;
  return Json::parse(
      Library::diff(Library::parse(Dump(before)), Library::parse(Dump(after))).dump());
}

}  // namespace arcsim::kube
