#include "controller/github/crypto.h"

#include <memory>
#include <vector>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

template <auto Free>
struct OpenSslDeleter {
  template <class T>
  void operator()(T* pointer) const {
    Free(pointer);
  }
};

using PrivateKey = std::unique_ptr<EVP_PKEY, OpenSslDeleter<EVP_PKEY_free>>;

struct PemBlock {
  std::string type;
  std::vector<unsigned char> der;
};

std::vector<PemBlock> ReadPemBlocks(std::string_view pem) {
  std::vector<PemBlock> blocks;
  const std::unique_ptr<BIO, OpenSslDeleter<BIO_free>> input(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
  char* type = nullptr;
  char* header = nullptr;
  unsigned char* data = nullptr;
  long size = 0;
  while (input && PEM_read_bio(input.get(), &type, &header, &data, &size) == 1) {
    blocks.push_back({type, {data, data + size}});
    OPENSSL_free(type);
    OPENSSL_free(header);
    OPENSSL_free(data);
  }
  ERR_clear_error();
  return blocks;
}

Result<PrivateKey> ReadRsaKey(std::string_view pem) {
  const std::vector<PemBlock> blocks = ReadPemBlocks(pem);
  if (blocks.empty()) {
    return Status::Error("invalid key: Key must be a PEM encoded PKCS1 or PKCS8 key");
  }
  const unsigned char* der = blocks[0].der.data();
  PrivateKey key(d2i_AutoPrivateKey(nullptr, &der, std::ssize(blocks[0].der)));
  ERR_clear_error();
  if (!key) return Status::Error("asn1: structure error: tags don't match");
  if (EVP_PKEY_get_base_id(key.get()) != EVP_PKEY_RSA) {
    return Status::Error("key is not a valid RSA private key");
  }
  return key;
}

Result<std::string> SignRs256(EVP_PKEY& key, std::string_view text) {
  const std::unique_ptr<EVP_MD_CTX, OpenSslDeleter<EVP_MD_CTX_free>> context(EVP_MD_CTX_new());
  std::string signature(EVP_PKEY_get_size(&key), '\0');
  std::size_t size = signature.size();
  if (EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, &key) != 1 ||
      EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                     reinterpret_cast<const unsigned char*>(text.data()), text.size()) != 1) {
    ERR_clear_error();
    return Status::Error("crypto/rsa: message too long for RSA key size");
  }
  signature.resize(size);
  return signature;
}

}  // namespace

Result<std::string> SignAppJwt(const Credentials& app, Time now) {
  ARCSIM_ASSIGN(const PrivateKey key, ReadRsaKey(app.private_key));
  // Backdated, in case GitHub's clock is behind.
  const Time issued = now - 60s;
  const Json claims = {
      {"iss", app.app_id}, {"iat", UnixSeconds(issued)}, {"exp", UnixSeconds(issued + 9min)}};
  const std::string text =
      EncodeBase64Url(R"({"alg":"RS256","typ":"JWT"})") + "." + EncodeBase64Url(Dump(claims));
  ARCSIM_ASSIGN(const std::string signature, SignRs256(*key, text));
  return text + "." + EncodeBase64Url(signature);
}

Result<Time> JwtExpiry(std::string_view token) {
  const Strings parts = Split(token, '.');
  if (parts.size() != 3) return Status::Error("token contains an invalid number of segments");
  ARCSIM_ASSIGN(const Json claims, ParseJson(DecodeBase64Url(parts[1]).value_or("")));
  if (!At(claims, "exp").is_number()) return Status::Error("token has no expiry");
  return Time(FromSeconds(At(claims, "exp").get<double>()));
}

bool HasCertificate(std::string_view pem) {
  for (const PemBlock& block : ReadPemBlocks(pem)) {
    if (block.type != "CERTIFICATE") continue;
    const unsigned char* der = block.der.data();
    const std::unique_ptr<X509, OpenSslDeleter<X509_free>> certificate(
        d2i_X509(nullptr, &der, std::ssize(block.der)));
    ERR_clear_error();
    if (certificate) return true;
  }
  return false;
}

}  // namespace arcsim::actions
