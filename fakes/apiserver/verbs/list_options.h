#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/kube/selector.h"
#include "fakes/apiserver/call.h"

namespace arcsim::apiserver {

// Which stored objects a list, watch or deletecollection is about.
class Filter {
 public:
  static Result<Filter> Of(const Call& call);

  bool Matches(const std::string& key, const Json& object) const;
  bool HasSelectors() const { return !labels_.empty() || !fields_.empty(); }
  // Where in the table they can be.
  const Table::Range& range() const { return range_; }

 private:
  struct FieldTest {
    SelectableField field;
    kube::FieldSelector::Term term;
  };

  kube::LabelSelector labels_;
  std::vector<FieldTest> fields_;
  Table::Range range_;
};

struct ListOptions {
  // Reads and checks the query.
  static Result<ListOptions> Of(const Call& call);

  Filter filter;
  std::optional<Revision> revision;
  std::string match;  // "Exact", "NotOlderThan" or "".
  std::int64_t limit = 0;
  std::string continue_token;
  std::int64_t timeout_seconds = 0;
  bool bookmarks = false;
  std::optional<bool> send_initial_events;
};

// Nothing for empty text.
Result<std::optional<Revision>> ParseRevision(const std::string& text);

// Refuses a request for a revision that the server has not reached.
Status CheckReached(std::optional<Revision> wanted, Revision current);

}  // namespace arcsim::apiserver
