// A CertificateSigningRequest records who made it, and has one subresource for approving it and
// another for its certificate. Nothing here signs one.

#include "core/base/text.h"
#include "fakes/apiserver/kinds/strategy.h"

namespace arcsim::apiserver {
namespace {

bool IsDecision(const Json& condition) {
  return IsOneOf(Text(condition, "type"), {"Approved", "Denied"});
}

void StampConditions(Json& request, Time now) {
  if (!Has(request, "status", "conditions")) return;
  for (Json& condition : request["status"]["conditions"]) {
    for (const char* field : {"lastUpdateTime", "lastTransitionTime"}) {
      if (!Has(condition, field)) condition[field] = FormatTime(now);
    }
  }
}

}  // namespace

void RecordRequester(const User& user, Json& request) {
  Json& spec = request["spec"];
  for (const char* field : {"uid", "groups", "extra"}) spec.erase(field);
  spec["username"] = user.name;
  if (!user.uid.empty()) spec["uid"] = user.uid;
  if (!user.groups.empty()) spec["groups"] = user.groups;
  if (!user.extra.empty()) spec["extra"] = user.extra;
}

void PrepareSigningRequestUpdate(std::string_view subresource, Time now, Json& request,
                                 const Json& old) {
  const Json written = At(request, "status");
  request["spec"] = At(old, "spec");
  request["status"] = subresource == "status" ? written : At(old, "status");
  if (subresource.empty()) return;
  Json conditions = Json::array();
  const auto keep = [&](const Json& status, bool decisions) {
    for (const Json& condition : Items(status, "conditions")) {
      if (subresource == "approval" || IsDecision(condition) == decisions)
        conditions.push_back(condition);
    }
  };
  // Only the subresource `approval` can approve or deny.
  if (subresource == "status") keep(At(old, "status"), true);
  keep(written, false);
  request["status"].erase("conditions");
  if (!conditions.empty()) request["status"]["conditions"] = std::move(conditions);
  StampConditions(request, now);
}

}  // namespace arcsim::apiserver
