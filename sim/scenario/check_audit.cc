#include "sim/scenario/check_audit.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/scenario/check.h"
#include "sim/scenario/crd_fields.h"
#include "sim/scenario/name_fields.h"

namespace arcsim::sim {
namespace {

bool HoldsWithNoRecords(const Expectation& expectation) {
  return expectation.count && expectation.count->Matches(0);
}

// A misspelling anywhere else makes the check fail, and the failure then shows it.
std::vector<Term> AbsentTermsOf(const Expectation& expectation) {
  if (!expectation.known_failure.empty()) return {};
  std::vector<Term> terms = TermsOf(expectation.filter.pattern);
  std::erase_if(terms,
                [&](const Term& term) { return term.negated == HoldsWithNoRecords(expectation); });
  std::ranges::copy_if(TermsOf(expectation.all), std::back_inserter(terms), &Term::negated);
  return terms;
}

bool MayMeanFor(const Expectation& expectation, const Scenario& scenario) {
  // This is a wait for recovery from faults, which may have left nothing to recover from.
  if (expectation.filter.subject == Subject::kFindings &&
      std::ranges::count(scenario.steps, "heal", &Step::verb) > 0)
    return false;
  // A saved value came from a record, so there was one.
  return expectation.within && !expectation.lasts && HoldsWithNoRecords(expectation) &&
         !expectation.count->Matches(1) && !expectation.filter.pattern.UsesSaved();
}

// With an empty filter, the check is that metrics are off.
bool NeedsMetrics(const Expectation& expectation) {
  return expectation.filter.subject == Subject::kMetrics && HoldsWithNoRecords(expectation) &&
         expectation.known_failure.empty() &&
         !(expectation.filter.pattern.MatchesEverything() && expectation.all.MatchesEverything());
}

}  // namespace

CheckAudit::CheckAudit(const Scenario& scenario, World& world)
    : scenario_(scenario), world_(world) {
  bool follows_trace = false;
  for (const Expectation& expectation : scenario.expectations) {
    const Filter& filter = expectation.filter;
    Audited check{&expectation, AbsentTermsOf(expectation), MayMeanFor(expectation, scenario)};
    for (const Term& term : check.absent_terms) {
      if (!names_ && !NameUsesOf(filter, term).empty()) names_.emplace(world, scenario.helm_inputs);
    }
    if (check.may_mean_for) check.may_mean_for = Select(filter, world.state(), {}).empty();
    awaits_metrics_ = awaits_metrics_ || NeedsMetrics(expectation);
    follows_trace = follows_trace || check.may_mean_for ||
                    (filter.subject == Subject::kObjects && !check.absent_terms.empty());
    check.finding_ids = FindingIdsOf(filter);
    checks_.push_back(std::move(check));
  }
  for (Audited& check : checks_) {
    // History never goes away, so there is no such thing as waiting for it to.
    if (check.may_mean_for && !IsHistory(check.expectation->filter.subject))
      watched_.push_back(&check);
  }
  if (!follows_trace) return;
  for (const auto& [key, crd] : world.state().objects(kube::kCustomResourceDefinitions.kind))
    crds_[Text(crd.spec(), "names", "kind")].push_back(crd.shared());
  subscription_ = world.trace().Subscribe(
      [this](Time /*now*/, const event::Any& happened) { Observe(happened); });
}

void CheckAudit::Observe(const event::Any& happened) {
  const auto* change = std::get_if<event::ObjectChanged>(&happened);
  if (change != nullptr && change->after != nullptr &&
      change->resource == kube::kCustomResourceDefinitions.plural) {
    crds_[Text(*change->after, "spec", "names", "kind")].push_back(change->after);
  }
  if (const auto* pruned = std::get_if<event::FieldPruned>(&happened))
    pruned_[pruned->kind].insert(pruned->path.substr(pruned->path.rfind('.') + 1));
  std::erase_if(watched_, [&](Audited* check) {
    const Filter& filter = check->expectation->filter;
    const std::optional<Record> record = ChangedRecord(filter, {}, happened);
    check->may_mean_for =
        !record || record->json == nullptr || !filter.pattern.Matches(*record->json);
    return !check->may_mean_for;
  });
}

void CheckAudit::LookForMetrics() {
  if (!awaits_metrics_) return;
  awaits_metrics_ = std::ranges::all_of(
      world_.cluster().Endpoints(),
      [](const cluster::PodEndpoint& open) { return open.endpoint.metrics_path.empty(); });
}

void CheckAudit::ObservePoll(Subject subject, const std::vector<Json>& records) {
  if (subject == Subject::kMetrics) {
    LookForMetrics();
    if (names_) names_->AddMetrics(records);
  }
  std::erase_if(watched_, [&](Audited* check) {
    const Filter& filter = check->expectation->filter;
    check->may_mean_for =
        filter.subject != subject || std::ranges::none_of(records, [&](const Json& record) {
          return filter.pattern.Matches(record);
        });
    return !check->may_mean_for;
  });
}

bool CheckAudit::WantsFinding(std::string_view id) const {
  return std::ranges::any_of(watched_, [id](const Audited* check) {
    return std::ranges::count(check->finding_ids, id) > 0;
  });
}

void CheckAudit::HeldAtOnce(std::size_t check) {
  checks_.at(check).held_at_once = true;
  std::erase(watched_, &checks_.at(check));
}

void CheckAudit::BeganAlways(std::size_t check) {
  checks_.at(check).always_since = world_.clock().Now();
}

const std::vector<SharedJson>& CheckAudit::CrdsOf(const std::string& kind) const {
  static const std::vector<SharedJson> none;
  const auto found = crds_.find(kind);
  return found == crds_.end() ? none : found->second;
}

std::optional<std::string> CheckAudit::ExplainVacuous(const Audited& check) const {
  const Filter& filter = check.expectation->filter;
  if (awaits_metrics_ && NeedsMetrics(*check.expectation)) {
    return "no pod ever served metrics; set `metrics` in the values of the controller's chart";
  }
  for (const Term& term : check.absent_terms) {
    for (NameUse& use : NameUsesOf(filter, term)) {
      use.may_not_exist = use.may_not_exist || term.negated;
      if (!names_) continue;
      if (auto why =
              ExplainUnknownName(use, *names_, scenario_.settings.check_rules.labels_ignore_case))
        return why;
    }
    if (auto why = ExplainWrongFieldType(filter.kind, term, CrdsOf(filter.kind))) return why;
  }
  if (check.always_since == world_.clock().Now()) {
    return "no time passes after this `always`; end with a `wait`, or with an `expect` that waits";
  }
  return std::nullopt;
}

Strings CheckAudit::Conclude() {
  LookForMetrics();
  Strings notes;
  for (const Audited& check : checks_) {
    const Expectation& expectation = *check.expectation;
    const auto note = [&](std::string_view text) {
      std::string line = fmt::format("{}: {}", expectation.location.ToString(), text);
      if (std::ranges::count(notes, line) == 0) notes.push_back(std::move(line));
    };
    if (const auto why = ExplainVacuous(check)) {
      const std::string cause = "this check tests nothing: " + *why;
      if (scenario_.settings.check_rules.refuses_vacuous)
        throw InputError(expectation.location, cause);
      note(cause);
    }
    const std::string& kind = expectation.filter.kind;
    for (const Term& term : check.absent_terms) {
      const auto was_pruned = [&](const std::string& key) { return pruned_[kind].contains(key); };
      if (CrdsOf(kind).empty() || std::ranges::any_of(term.path, was_pruned)) continue;
      if (const auto why = ExplainFieldOfNoCrd(kind, term.path, CrdsOf(kind)))
        note("this check may test nothing: " + *why);
    }
    if (check.may_mean_for && check.held_at_once) {
      note(fmt::format(
          "this check held at once, so `within` did not wait; to say that there is none for {0}, "
          "write `for: {0}`",
          FormatDuration(expectation.within.value_or(Duration{}))));
    }
  }
  return notes;
}

}  // namespace arcsim::sim
