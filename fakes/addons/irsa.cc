// A mutating webhook that gives a new pod the AWS role that its ServiceAccount is annotated with.

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "fakes/addons/programs.h"

namespace arcsim::addons {
namespace {

constexpr std::string_view kTokenVolume = "aws-iam-token";
constexpr std::string_view kTokenFolder = "/var/run/secrets/eks.amazonaws.com/serviceaccount";
constexpr int kTokenSeconds = 86400;

// Adds to the list `field` of `holder`, which is at `path`, those `items` whose names are free.
void Append(Json& patch, const Json& holder, const std::string& path, std::string_view field,
            Json::array_t items) {
  std::erase_if(items, [&](const Json& item) {
    return !FindItem(At(holder, field), "name", Text(item, "name")).is_null();
  });
  if (items.empty()) return;
  items.insert(items.begin(), Items(holder, field).begin(), Items(holder, field).end());
  patch.push_back({{"op", "add"}, {"path", fmt::format("{}/{}", path, field)}, {"value", items}});
}

Json RolePatch(const Json& spec, const std::string& role) {
  const Json::array_t env = {
      {{"name", "AWS_ROLE_ARN"}, {"value", role}},
      {{"name", "AWS_WEB_IDENTITY_TOKEN_FILE"}, {"value", fmt::format("{}/token", kTokenFolder)}}};
  const Json mount = {{"name", kTokenVolume}, {"mountPath", kTokenFolder}, {"readOnly", true}};
  Json volume = {{"name", kTokenVolume}};
  volume["projected"]["sources"][0]["serviceAccountToken"] = {
      {"audience", "sts.amazonaws.com"}, {"expirationSeconds", kTokenSeconds}, {"path", "token"}};

  Json patch = Json::array();
  Append(patch, spec, "/spec", "volumes", Json::array_t(1, volume));
  for (const char* list : {"initContainers", "containers"}) {
    for (int index = 0; const Json& container : Items(spec, list)) {
      const std::string path = fmt::format("/spec/{}/{}", list, index++);
      Append(patch, container, path, "env", env);
      Append(patch, container, path, "volumeMounts", Json::array_t(1, mount));
    }
  }
  return patch;
}

class IdentityWebhook final : public Transport {
 public:
  explicit IdentityWebhook(kube::Client& client) : client_(client) {}

  Task<Result<Response>> Send(Request request) override {
    const Result<SharedJson> review = JsonBody(request);
    if (!review.ok()) co_return Response{.code = 400, .text = review.status().message()};
    const Json& asked = At(**review, "request");
    const Json& spec = At(asked, "object", "spec");
    const Result<kube::Object> account = co_await client_.Get(
        kube::kServiceAccounts, {Text(asked, "namespace"), Text(spec, "serviceAccountName")});

    Json answer = {{"uid", Text(asked, "uid")}, {"allowed", true}};
    if (account.ok() && !account->annotation(kRoleAnnotation).empty()) {
      answer["patchType"] = "JSONPatch";
      answer["patch"] = EncodeBase64(Dump(RolePatch(spec, account->annotation(kRoleAnnotation))));
    }
    co_return Response{.body = Share({{"apiVersion", "admission.k8s.io/v1"},
                                      {"kind", "AdmissionReview"},
                                      {"response", answer}})};
  }

 private:
  kube::Client& client_;
};

}  // namespace

Task<Status> RunIrsa(Process& process, kube::Client& client) {
  IdentityWebhook webhook(client);
  co_return co_await ServeUntilStopped(process, webhook);
}

}  // namespace arcsim::addons
