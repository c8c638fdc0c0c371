#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "fakes/github/state/runners.h"

namespace arcsim::github {

// Runner groups, scale sets and their sessions. A scale set is handled as its Pool.
class ScaleSets {
 public:
  ScaleSets(Context& context, Jobs& jobs, Runners& runners);

  std::optional<Group> FindGroup(std::string_view name);
  std::optional<Group> FindGroup(std::int64_t id) const;
  const std::vector<Group>& groups() const { return groups_; }

  // Null if there is none.
  std::shared_ptr<Pool> Find(const Scope& scope, std::int64_t id) const;
  std::shared_ptr<Pool> Find(const Scope& scope, std::int64_t group_id,
                             std::string_view name) const;
  // It still answers once the scale set is gone, and gives "" for an id that never was.
  std::string NameOf(std::int64_t id) const;

  // For both, the name must be free in that scope and group.
  std::shared_ptr<Pool> Create(Scope scope, Group group, std::string name, Strings labels);
  void Move(Pool& pool, Group group, std::string name);
  // Its runners that have no job go with it, and are told so unless `silently`.
  void Remove(const std::shared_ptr<Pool>& pool, bool silently);
  void ForgetAll();

  // Replaces any session that it has.
  void OpenSession(Pool& pool, std::string owner);
  void CloseSession(Pool& pool);
  void ForgetSessions();

  void SetAssignedJobsSkew(int skew);
  Json StatisticsOf(const Pool& pool) const;

 private:
  using Name = std::tuple<Scope, std::int64_t, std::string>;
  static Name NameOf(const Pool& pool);
  void Publish(const Pool& pool);

  Context& context_;
  Jobs& jobs_;
  Runners& runners_;
  std::vector<Group> groups_;
  std::map<std::int64_t, std::shared_ptr<Pool>> pools_;
  std::map<Name, std::int64_t> ids_;
  // By id, less one.
  Strings names_;
  int assigned_jobs_skew_ = 0;
};

}  // namespace arcsim::github
