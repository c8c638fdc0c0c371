// Finds fields that the API server dropped from a write. They are forgotten when their CRD changes.

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/findings/checker.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

class PrunedFieldChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Inquiry& /*known*/) override {
    if (const auto* pruned = std::get_if<event::FieldPruned>(&happened)) {
      // Go clients, ARC among them, write a null one into every template. Nothing is lost with it.
      if (pruned->path.ends_with(".metadata.creationTimestamp")) return;
      static const RE2 index(R"(\[\d+\])");
      std::string field = pruned->path;
      RE2::GlobalReplace(&field, index, "[]");
      const std::string misspelt = pruned->near_spelling.empty() ? "" : field;
      Drops& drops = pruned_.try_emplace({pruned->kind, misspelt}, Drops{*pruned}).first->second;
      drops.paths.try_emplace(field, pruned->path);
      ++drops.count;
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != "customresourcedefinitions" ||
        change->before == nullptr)
      return;
    const kube::Object crd = Latest(*change);
    if (Int(crd.metadata(), "generation") == Int(*change->before, "metadata", "generation")) return;
    std::erase_if(pruned_, [&](const auto& entry) { return entry.second.first.crd == crd.name(); });
  }

  void Report(const Inquiry& /*inquiry*/, FindingList& findings) override {
    for (const auto& [likeness, drops] : pruned_) {
      const event::FieldPruned& first = drops.first;
      Strings listed;
      for (const auto& [field, path] : drops.paths) listed.push_back(path);
      const std::string paths = Join(listed, ", nor ");
      Explanation why{{fmt::format("a {} has no field {}", first.kind, paths)}, "remove it"};
      if (!first.crd.empty()) {
        why = {{fmt::format("the schema of the CRD {} has no {}", first.crd, paths)},
               "apply a CRD that has the field, as Helm does not upgrade CRDs; if none has it, "
               "remove it"};
      }
      if (!first.near_spelling.empty())
        why.remedy = fmt::format("write {}, which it does have", Quote(first.near_spelling));
      findings.Add({.id = "pruned-field",
                    .object = first.kind + " " + kube::Key{first.ns, first.name}.ToString(),
                    .summary = fmt::format("Part of what {} wrote was dropped", first.user),
                    .why = std::move(why),
                    .count = drops.count});
    }
  }

 private:
  struct Drops {
    event::FieldPruned first;
    StringMap paths;  // The first for each field, whatever its list indexes.
    std::int64_t count = 0;
  };

  // By kind. A misspelt field has a remedy of its own, and so is kept apart.
  std::map<std::pair<std::string, std::string>, Drops> pruned_;
};

}  // namespace

std::unique_ptr<Checker> MakePrunedFieldChecker() { return std::make_unique<PrunedFieldChecker>(); }

}  // namespace arcsim::sim
