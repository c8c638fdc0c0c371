#include "sim/findings/checker.h"

#include "core/base/text.h"

namespace arcsim::sim {

void FindingList::Add(RawFinding finding) {
  Strings key = finding.group;
  const auto add_to_key = [&](std::string_view code, const Strings& values) {
    key.emplace_back(code);
    for (const std::string& value : values) key.push_back(ReplaceAll(value, finding.name, ""));
  };
  for (const Cause& cause : finding.why.causes) add_to_key(cause.code.name(), ValuesOf(cause));
  for (const Remedy& step : finding.why.remedy) add_to_key(step.code.name(), ValuesOf(step));

  const auto [entry, is_new] = index_by_key_.try_emplace(std::move(key), findings_.size());
  if (is_new) {
    findings_.push_back(std::move(finding));
  } else {
    findings_[entry->second].count += finding.count;
  }
}

void FindingList::AppendTo(std::vector<reports::Finding>& findings, Time now) const {
  for (const RawFinding& raw : findings_) {
    findings.push_back({std::string(id_), raw.object, raw.symptom, raw.why.causes, raw.why.remedy,
                        raw.count, raw.why.origin});
    if (raw.since) findings.back().symptom.evidence["seconds"] = (now - *raw.since) / 1s;
  }
}

}  // namespace arcsim::sim
