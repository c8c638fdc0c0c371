#pragma once

#include <string_view>
#include <vector>

#include "fakes/schema/field.h"
#include "fakes/schema/metadata.h"

namespace arcsim::schema {

// What the server does to one built-in kind; see fakes/schema/builtin.h. A kind leaves out what it
// has no need of. `old` is the stored object, and null in a create.
struct KindRules {
  using Validator = void (*)(Field object, const Json& old);

  std::string_view group;
  std::string_view kind;
  MetadataRules metadata;
  void (*defaults)(Json& object) = nullptr;
  void (*prepare)(Json& object, const Json& old) = nullptr;
  Validator check = nullptr;
  // Whether an update goes through `check` twice, so that each error is reported twice.
  bool checks_update_twice = false;
  // Runs after `check`, and only in an update.
  Validator check_change = nullptr;
  Validator check_status = nullptr;
  Validator warn = nullptr;
};

std::vector<KindRules> ClusterKinds();
std::vector<KindRules> ConfigKinds();
std::vector<KindRules> DefinitionKinds();
std::vector<KindRules> EventKinds();
std::vector<KindRules> JobKinds();
std::vector<KindRules> PodKinds();
std::vector<KindRules> QuotaKinds();
std::vector<KindRules> RbacKinds();
std::vector<KindRules> ServiceKinds();
std::vector<KindRules> SigningRequestKinds();
std::vector<KindRules> StorageKinds();
std::vector<KindRules> WebhookKinds();
std::vector<KindRules> WorkloadKinds();

}  // namespace arcsim::schema
