#pragma once

#include <string>

#include "reports/suite_results.h"

namespace arcsim::reports::testing {

inline Finding FindingOf(const std::string& id, const std::string& object,
                         const std::string& error) {
  return {id,
          object,
          {"program-panics"},
          {Cause{"go-panic", object, {{"error", error}}}},
          {Remedy{"delete-pod"}}};
}

// A failed result with `text` in every place where a user's words can be.
inline ScenarioResult FailedWith(const std::string& text) {
  return {.file = text,
          .name = text,
          .variant = text,
          .arc = "0.14.2",
          .verdict = Verdict::kFailed,
          .failures = {{.location = {text, 7},
                        .step = text,
                        .message = text,
                        .expected = text,
                        .found = text,
                        .closest = {text},
                        .last_errors = {text}}},
          .known_failures = {text},
          .notes = {text},
          .findings = {FindingOf("panic", text, text)}};
}

}  // namespace arcsim::reports::testing
