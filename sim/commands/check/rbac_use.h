#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/history/state.h"

namespace arcsim::check {

// Compares the verbs that roles grant to programs in pods with those that they use.
class RbacUse {
 public:
  // Takes in a request, against the roles that there are at that moment.
  void Note(const sim::State& state, const event::ApiRequest& request);

  // For each account and role, a line per resource with the verbs used and those never used.
  std::string Table() const;

 private:
  // Verbs, and whether each was used, by resource.
  using Grants = std::map<std::string, std::map<std::string, bool>>;

  // Requests that have been taken in since roles or bindings last changed, so that repeats can be
  // skipped. A key ends with the object's name only if a rule has resourceNames.
  std::set<Strings> seen_;
  // By user and role.
  std::map<std::pair<std::string, std::string>, Grants> grants_;
};

}  // namespace arcsim::check
