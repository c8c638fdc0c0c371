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
      static const RE2 index(R"(\[\d+\])");
      std::string path = pruned->path;
      RE2::GlobalReplace(&path, index, "[]");
      ++pruned_.try_emplace({pruned->kind, path}, *pruned, 0).first->second.second;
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
    for (const auto& [field, occurrences] : pruned_) {
      const auto& [pruned, count] = occurrences;
      Explanation why{{fmt::format("a {} has no field {}", pruned.kind, pruned.path)},
                      "remove the field"};
      if (!pruned.crd.empty()) {
        why = {{fmt::format("the schema of the CRD {} has no {}", pruned.crd, pruned.path)},
               "apply a CRD that has the field, as Helm does not upgrade CRDs; if none has it, "
               "remove it"};
      }
      if (!pruned.near_spelling.empty())
        why.remedy = fmt::format("write {}, which it does have", Quote(pruned.near_spelling));
      findings.Add({.id = "pruned-field",
                    .object = pruned.kind + " " + kube::Key{pruned.ns, pruned.name}.ToString(),
                    .summary = fmt::format("A field that {} wrote was dropped", pruned.user),
                    .why = std::move(why),
                    .count = count});
    }
  }

 private:
  // By kind and path: the first time, and how many times.
  std::map<std::pair<std::string, std::string>, std::pair<event::FieldPruned, std::int64_t>>
      pruned_;
};

}  // namespace

std::unique_ptr<Checker> MakePrunedFieldChecker() { return std::make_unique<PrunedFieldChecker>(); }

}  // namespace arcsim::sim
