#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::kube {

// Names an object of a known kind. A cluster-wide object has no namespace.
struct Key {
  std::string ns;
  std::string name;

  // "namespace/name", or the name alone.
  std::string ToString() const { return ns.empty() ? name : ns + "/" + name; }
  bool operator==(const Key&) const = default;
  std::strong_ordering operator<=>(const Key& other) const;
};

// A cheap, shared, read-only view of a Kubernetes object. Views of one kind derive from it.
class Object {
 public:
  explicit Object(SharedJson json) : json_(std::move(json)), metadata_(&At(*json_, "metadata")) {}

  const Json& json() const { return *json_; }
  const SharedJson& shared() const { return json_; }
  const Json& metadata() const { return *metadata_; }
  const Json& spec() const { return At(*json_, "spec"); }
  const Json& status() const { return At(*json_, "status"); }

  const std::string& api_version() const { return Text(*json_, "apiVersion"); }
  const std::string& kind() const { return Text(*json_, "kind"); }
  const std::string& name() const { return Text(metadata(), "name"); }
  const std::string& ns() const { return Text(metadata(), "namespace"); }
  const std::string& uid() const { return Text(metadata(), "uid"); }
  const std::string& resource_version() const { return Text(metadata(), "resourceVersion"); }
  Key key() const { return {ns(), name()}; }
  Time created() const;

  const Json& labels() const { return At(metadata(), "labels"); }
  const Json& annotations() const { return At(metadata(), "annotations"); }
  const std::string& label(std::string_view name) const { return Text(labels(), name); }
  const std::string& annotation(std::string_view name) const { return Text(annotations(), name); }

  bool IsBeingDeleted() const { return Has(metadata(), "deletionTimestamp"); }
  const Json& finalizers() const { return At(metadata(), "finalizers"); }
  bool HasFinalizer(std::string_view name) const { return ContainsText(finalizers(), name); }

  const Json::array_t& owners() const { return Items(metadata(), "ownerReferences"); }
  // The owner reference that has `controller: true`, or null.
  const Json& controller() const;

 private:
  SharedJson json_;
  const Json* metadata_;
};

// An owner reference to `owner`, with `controller` and `blockOwnerDeletion` set.
Json ControllerReference(const Object& owner);

// A Secret's value under `key`, decoded.
std::optional<std::string> SecretValue(const Object& secret, std::string_view key);

}  // namespace arcsim::kube
