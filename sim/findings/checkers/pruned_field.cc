// Finds fields that the API server dropped from a write. They are forgotten when their CRD changes.

#include <re2/re2.h>

#include "core/kube/resource.h"
#include "sim/findings/checker.h"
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

class PrunedFieldChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    if (const auto* pruned = std::get_if<event::FieldPruned>(&happened)) {
      // Go clients, ARC among them, write a null one into every template. Nothing is lost with it.
      if (pruned->path.ends_with(".metadata.creationTimestamp")) return;
      static const RE2 index(R"(\[\d+\])");
      std::string field = pruned->path;
      RE2::GlobalReplace(&field, index, "[]");
      const std::string misspelt = pruned->near_spelling.empty() ? "" : field;
      Drops& drops =
          pruned_.try_emplace({pruned->kind, pruned->user, misspelt}, Drops{*pruned}).first->second;
      drops.paths.try_emplace(field, pruned->path);
      ++drops.count;
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != kube::kCustomResourceDefinitions.plural ||
        change->before == nullptr)
      return;
    const kube::Object crd = Latest(*change);
    if (Int(crd.metadata(), "generation") == Int(*change->before, "metadata", "generation")) return;
    std::erase_if(pruned_, [&](const auto& entry) { return entry.second.first.crd == crd.name(); });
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
  };

  // By kind and writer. A misspelt field has a remedy of its own, and so is kept apart.
  std::map<std::tuple<std::string, std::string, std::string>, Drops> pruned_;
};

}  // namespace

std::unique_ptr<Checker> MakePrunedFieldChecker() { return std::make_unique<PrunedFieldChecker>(); }

}  // namespace arcsim::sim
