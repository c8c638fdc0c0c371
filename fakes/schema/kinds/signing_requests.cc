#include "core/base/encoding.h"
#include "core/base/text.h"
#include "fakes/schema/kinds/kinds.h"

namespace arcsim::schema {
namespace {

// A real server also parses the request, and checks the forms of the signer's name and the usages.
void CheckSigningRequest(Field request, const Json& /*old*/) {
  const Field spec = request["spec"];
  if (!Contains(DecodeBase64(spec["request"].text()).value_or(""),
                "-----BEGIN CERTIFICATE REQUEST-----"))
    spec["request"].Invalid("PEM block type must be CERTIFICATE REQUEST");
  spec["usages"].Require();
  spec["signerName"].Require();
}

}  // namespace

std::vector<KindRules> SigningRequestKinds() {
  return {{.group = "certificates.k8s.io",
           .kind = "CertificateSigningRequest",
           .check = CheckSigningRequest}};
}

}  // namespace arcsim::schema
