#pragma once

#include <map>
#include <set>
#include <string>

#include "fakes/apiserver/kinds/catalog.h"
#include "fakes/apiserver/storage/store.h"

namespace arcsim::apiserver {

// The API server's CRD controllers. It accepts a CRD's names, marks it established and serves it.
// When a CRD is deleted, it deletes the custom resources first.
class CrdController {
 public:
  CrdController(Clock& clock, Store& store, Catalog& catalog);

  // Acts on all writes so far. It costs nothing if none concerns it.
  void Reconcile();

  // The status that a CRD should have, given the names that others have taken.
  Json DesiredStatus(const Json& crd) const;
  // Starts the deletion of a CRD that has just got its deletionTimestamp.
  static void MarkTerminating(Json& crd, Time now);

 private:
  void NoteChange(const Change* change);
  void Sync(const std::string& name);
  void Serve(const SharedJson& crd);
  void StopServing(const std::string& name);
  // Returns whether the instances are gone.
  bool CleanUp(const SharedJson& crd);

  Clock& clock_;
  Store& store_;
  Catalog& catalog_;
  Table& crds_;
  // By CRD name, the version that its instances are stored in, served or not.
  std::map<std::string, SharedKind> storage_kinds_;
  std::set<std::string> changed_;
  std::set<std::string> terminating_;
  Table::Subscription subscription_;
};

}  // namespace arcsim::apiserver
