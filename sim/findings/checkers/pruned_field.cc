// Finds fields that the API server dropped from a write. They are forgotten when their CRD changes,
// or when the person who wrote them corrects them.

#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "sim/findings/checker.h"
#include "sim/findings/rbac.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

Explanation ExplainPruned(const event::FieldPruned& pruned, const Strings& paths) {
  Explanation why({"unknown-field",
                   KindAndName(pruned.kind, {pruned.ns, pruned.name}),
                   {{"kind", pruned.kind}, {"paths", paths}}},
                  {"remove-field"});
  if (!pruned.crd.empty()) {
    const std::string crd = KindAndName(kube::kCustomResourceDefinitions.kind, {"", pruned.crd});
    why = Explanation({"crd-lacks-field", crd, {{"crd", pruned.crd}, {"paths", paths}}},
                      {"apply-crd-with-field"});
  }
  if (!pruned.near_spelling.empty())
    why.remedy = {Remedy{"correct-spelling", {{"field", pruned.near_spelling}}}};
  return why;
}

// The value of the field that the writer is taken to have meant.
const Json& IntendedValue(const Json& object, const event::FieldPruned& pruned) {
  Strings keys = Split(ReplaceAll(ReplaceAll(pruned.path, "[", "."), "]", ""), '.');
  keys.back() = pruned.near_spelling;
  const Json* value = &object;
  for (const std::string& key : keys) {
    const auto index = value->is_array() ? ParseInt(key) : std::nullopt;
    value = index && *index < std::ssize(AsItems(*value)) ? &AsItems(*value).at(*index)
                                                          : &At(*value, key);
  }
  return *value;
}

bool ChangesCrd(const event::ObjectChanged& change, const std::string& crd) {
  if (change.resource != kube::kCustomResourceDefinitions.plural || change.before == nullptr)
    return false;
  const kube::Object latest = Latest(change);
  return latest.name() == crd &&
         Int(latest.metadata(), "generation") != Int(*change.before, "metadata", "generation");
}

// Whether the event corrects the field. A write does so by setting the field that was meant. If
// a built-in kind has none like it, the remedy is to leave it out, and so any clean write does.
bool CorrectsField(const event::Any& happened, const event::FieldPruned& pruned) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
    // A plural may change the last letter, as in networkpolicies.
    const std::string stem = Lower(pruned.kind.substr(0, pruned.kind.size() - 1));
    return pruned.near_spelling.empty() && pruned.crd.empty() && request->code == 200 &&
           IsOneOf(request->verb, {"patch", "update"}) && request->user == pruned.user &&
           request->ns == pruned.ns && request->name == pruned.name &&
           request->resource.starts_with(stem);
  }
  const auto* change = std::get_if<event::ObjectChanged>(&happened);
  if (change == nullptr || change->before == nullptr || change->after == nullptr) return false;
  const kube::Object after(change->after);
  return !pruned.near_spelling.empty() && after.kind() == pruned.kind &&
         after.key() == kube::Key{pruned.ns, pruned.name} &&
         IntendedValue(*change->before, pruned) != IntendedValue(*change->after, pruned);
}

class PrunedFieldChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    if (const auto* pruned = std::get_if<event::FieldPruned>(&happened)) return Note(*pruned);
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    for (auto entry = pruned_.begin(); entry != pruned_.end();) {
      Drops& drops = entry->second;
      const bool ends = (change != nullptr && ChangesCrd(*change, drops.first.crd)) ||
                        drops.IsCorrectedBy(happened);
      entry = ends ? pruned_.erase(entry) : std::next(entry);
    }
  }

  void Report(const Snapshot& /*snapshot*/, FindingList& findings) override {
    for (const auto& [group, drops] : pruned_) {
      const event::FieldPruned& first = drops.first;
      Strings paths;
      for (const auto& [field, path] : drops.paths) paths.push_back(path);
      findings.Add({.object = KindAndName(first.kind, {first.ns, first.name}),
                    .symptom = {"fields-dropped", {{"user", first.user}}},
                    .why = ExplainPruned(first, paths),
                    .count = drops.count});
    }
  }

 private:
  struct Drops {
    event::FieldPruned first;
    StringMap paths;  // The first for each field, whatever its list indexes.
    std::int64_t count = 0;
    // A write cannot correct the fields that were pruned from it, so those wait here until its
    // request has been answered.
    std::vector<event::FieldPruned> in_this_write;
    std::vector<event::FieldPruned> uncorrected;

    // Whether this event corrects the last uncorrected field.
    bool IsCorrectedBy(const event::Any& happened) {
      const auto is_corrected = [&](const auto& field) { return CorrectsField(happened, field); };
      const bool some = std::erase_if(uncorrected, is_corrected) > 0;
      if (std::holds_alternative<event::ApiRequest>(happened))
        std::ranges::move(std::exchange(in_this_write, {}), std::back_inserter(uncorrected));
      return some && uncorrected.empty() && in_this_write.empty();
    }
  };

  void Note(const event::FieldPruned& pruned) {
    // Go clients, ARC among them, write a null one into every template. Nothing is lost with it.
    if (pruned.path.ends_with(".metadata.creationTimestamp")) return;
    static const RE2 index(R"(\[\d+\])");
    std::string field = pruned.path;
    RE2::GlobalReplace(&field, index, "[]");
    const std::string misspelt = pruned.near_spelling.empty() ? "" : field;
    Drops& drops =
        pruned_.try_emplace({pruned.kind, pruned.user, misspelt}, Drops{pruned}).first->second;
    drops.paths.try_emplace(field, pruned.path);
    ++drops.count;
    // A program writes the same again for every object, so only people's writes are followed.
    if (!ServiceAccountOf(pruned.user)) drops.in_this_write.push_back(pruned);
  }

  // By kind and writer. A misspelt field has a remedy of its own, and so is kept apart.
  std::map<std::tuple<std::string, std::string, std::string>, Drops> pruned_;
};

}  // namespace

std::unique_ptr<Checker> MakePrunedFieldChecker() { return std::make_unique<PrunedFieldChecker>(); }

}  // namespace arcsim::sim
