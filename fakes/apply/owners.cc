#include "fakes/apply/owners.h"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"

namespace arcsim::apply {
namespace {

constexpr std::ptrdiff_t kMostUpdaters = 10;

Owner ReadOwner(const Json& entry, FieldSet fields) {
  return {Text(entry, "manager"),    Text(entry, "operation") == "Apply",
          Text(entry, "apiVersion"), Text(entry, "subresource"),
          Text(entry, "time"),       std::move(fields)};
}

Json WriteOwner(Owner owner) {
  Json entry = Json::object();
  const auto put = [&](std::string_view key, std::string text) {
    if (!text.empty()) entry[key] = std::move(text);
  };
  put("apiVersion", std::move(owner.api_version));
  put("fieldsType", "FieldsV1");
  entry["fieldsV1"] = std::move(owner.fields).tree();
  put("manager", std::move(owner.manager));
  put("operation", owner.applies ? "Apply" : "Update");
  put("subresource", std::move(owner.subresource));
  put("time", std::move(owner.time));
  return entry;
}

std::string DescribeOwner(const Owner& owner, std::string_view version) {
  std::string text = Quote(owner.manager);
  if (!owner.subresource.empty()) text += " with subresource " + Quote(owner.subresource);
  if (!owner.applies) text.append(" using ").append(version.empty() ? owner.api_version : version);
  return text;
}

FieldSet Fitted(const Schema& schema, const Json& tree) {
  FieldSet fitted;
  for (const auto& [step, node] : AsEntries(tree)) {
    if (step == kSelf) continue;
    const Schema inner = schema.Follow(step);
    const Json parts = inner.takes() == Schema::Takes::kList ? Json::array() : Json::object();
    const bool granular = inner.IsGranular(parts);
    fitted.Put(step, !granular || IsMember(node), granular ? Fitted(inner, node) : FieldSet());
  }
  return fitted;
}

}  // namespace

bool Owner::Is(const Owner& other) const {
  return manager == other.manager && applies == other.applies && subresource == other.subresource &&
         (applies || api_version == other.api_version);
}

Owners Owners::FromStored(Json entries) {
  Owners owners;
  if (!entries.is_array()) return owners;
  for (Json& entry : entries) {
    if (!At(entry, "fieldsV1").is_object()) continue;
    FieldSet fields(std::move(entry["fieldsV1"]));
    owners.owners_.push_back(ReadOwner(entry, std::move(fields)));
  }
  return owners;
}

std::optional<Owners> Owners::Parse(const Json& entries) {
  Owners owners;
  for (const Json& entry : AsItems(entries)) {
    const std::string& operation = Text(entry, "operation");
    std::optional<FieldSet> fields = FieldSet::Parse(At(entry, "fieldsV1"));
    if (!fields || (operation != "Apply" && operation != "Update") ||
        Text(entry, "apiVersion").empty() || Text(entry, "fieldsType") != "FieldsV1") {
      return std::nullopt;
    }
    Owner owner = ReadOwner(entry, *std::move(fields));
    Owner& slot = owners.EntryFor(owner);
    slot = std::move(owner);
  }
  return owners;
}

void Owners::Tidy() {
  std::erase_if(owners_, [](const Owner& owner) { return owner.fields.empty(); });
  std::ranges::sort(owners_, [](const Owner& a, const Owner& b) {
    return std::tie(b.applies, a.time, a.manager, a.api_version, a.subresource) <
           std::tie(a.applies, b.time, b.manager, b.api_version, b.subresource);
  });
}

void Owners::WriteTo(Json& object) && {
  Tidy();
  if (!At(object, "metadata").is_object()) return;
  Json& metadata = object["metadata"];
  metadata.erase("managedFields");
  for (Owner& owner : owners_) metadata["managedFields"].push_back(WriteOwner(std::move(owner)));
}

Owner& Owners::EntryFor(const Owner& who) {
  const auto found = std::ranges::find_if(owners_, [&](const Owner& one) { return one.Is(who); });
  if (found != owners_.end()) return *found;
  return owners_.emplace_back(Owner{who.manager, who.applies, who.api_version, who.subresource});
}

FieldSet Owners::AllFields() const {
  FieldSet all;
  for (const Owner& owner : owners_) all.Add(owner.fields);
  return all;
}

Status Owners::CheckConflicts(const Owner& applier, const FieldSet& written,
                              std::string_view shown_version) const {
  std::map<std::string, Strings> conflicts;
  for (const Owner& owner : owners_) {
    if (owner.Is(applier)) continue;
    Strings paths = owner.fields.Intersection(written).Paths();
    if (!paths.empty()) conflicts[DescribeOwner(owner, shown_version)] = std::move(paths);
  }
  if (conflicts.empty()) return {};
  Json causes;
  Strings lines;
  for (const auto& [owner, paths] : conflicts) {
    lines.push_back(fmt::format("conflicts with {}:\n- {}", owner, Join(paths, "\n- ")));
    for (const std::string& path : paths) {
      causes.push_back({{"reason", "FieldManagerConflict"},
                        {"message", "conflict with " + owner},
                        {"field", path}});
    }
  }
  std::string message =
      causes.size() == 1
          ? fmt::format("Apply failed with 1 conflict: {}: {}", Text(causes[0], "message"),
                        Text(causes[0], "field"))
          : fmt::format("Apply failed with {} conflicts: {}", causes.size(), Join(lines, "\n"));
  return {409, std::string(kube::kConflict), std::move(message),
          Json::object({{"causes", std::move(causes)}})};
}

void Owners::Disown(const Difference& difference) {
  for (Owner& owner : owners_) {
    owner.fields.Remove(difference.written);
    owner.fields.Remove(difference.removed);
  }
}

void Owners::FitTo(const Schema& schema) {
  for (Owner& owner : owners_) owner.fields = Fitted(schema, owner.fields.tree());
}

void Owners::LimitUpdaters() {
  if (std::ssize(owners_) <= kMostUpdaters) return;
  Tidy();
  auto excess = std::ranges::count(owners_, false, &Owner::applies) - kMostUpdaters;
  // Only entries of one version can be folded together.
  std::map<std::string, Owner*> oldest;
  for (Owner& owner : owners_) {
    if (excess <= 0) return;
    if (owner.applies) continue;
    const auto [entry, first] = oldest.try_emplace(owner.api_version, &owner);
    if (first) continue;
    Owner& bucket = *entry->second;
    bucket.manager = "ancient-changes";
    bucket.subresource.clear();
    bucket.time = owner.time;
    bucket.fields.Add(std::exchange(owner.fields, {}));
    --excess;
  }
}

}  // namespace arcsim::apply
