#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "fakes/apply/compare.h"
#include "fakes/apply/field_set.h"

namespace arcsim::apply {

// One entry of metadata.managedFields.
struct Owner {
  std::string manager;
  bool applies = false;
  std::string api_version;
  std::string subresource;
  std::string time;
  FieldSet fields;

  // Whether both are the same entry. The apiVersion counts for an Update, but not for an Apply.
  bool Is(const Owner& other) const;
};

// All the entries of an object's managedFields.
class Owners {
 public:
  Owners() = default;
  // From what the server wrote, which is trusted.
  static Owners FromStored(Json entries);
  // From what a client wrote, if that is well-formed.
  static std::optional<Owners> Parse(const Json& entries);
  // Replaces the object's managedFields, leaving out the owners of nothing.
  void WriteTo(Json& object) &&;

  bool empty() const { return owners_.empty(); }
  // The entry that matches `who`, which is added if there is none. It is valid until the next
  // change.
  Owner& EntryFor(const Owner& who);
  FieldSet AllFields() const;

  // The 409 that `applier` gets if another owner has any of the `written` fields. It names updaters
  // with their own API version, unless `shown_version` is given.
  Status CheckConflicts(const Owner& applier, const FieldSet& written,
                        std::string_view shown_version = "") const;
  // Takes what was written or removed away from every owner.
  void Disown(const Difference& difference);
  // After a CRD has changed: the owner of part of what is now atomic comes to own the whole.
  void FitTo(const Schema& schema);
  // Folds the oldest updaters into "ancient-changes" until there are ten.
  void LimitUpdaters();

 private:
  void Tidy();

  std::vector<Owner> owners_;
};

}  // namespace arcsim::apply
