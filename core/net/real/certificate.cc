#include "core/net/real/certificate.h"

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

#include "core/base/check.h"

namespace arcsim::net {
namespace {

template <auto Free>
struct Freer {
  void operator()(auto* object) const { Free(object); }
};
using PrivateKey = std::unique_ptr<EVP_PKEY, Freer<EVP_PKEY_free>>;
using Certificate = std::unique_ptr<X509, Freer<X509_free>>;

struct Validity {
  Time start;
  Time end;
};

PrivateKey NewKey() {
  PrivateKey key(EVP_EC_gen("P-256"));
  ARCSIM_CHECK(key != nullptr);
  return key;
}

// Lacks its issuer, extensions and signature.
Certificate NewCertificate(const std::string& name, EVP_PKEY* key, Validity validity) {
  Certificate certificate(X509_new());
  X509* raw = certificate.get();
  const std::string common_name = name.substr(0, ub_common_name);
  ARCSIM_CHECK(raw != nullptr && X509_set_version(raw, X509_VERSION_3) &&
               ASN1_INTEGER_set_uint64(X509_get_serialNumber(raw), SecretSeed()) &&
               ASN1_TIME_set(X509_getm_notBefore(raw), UnixSeconds(validity.start)) &&
               ASN1_TIME_set(X509_getm_notAfter(raw), UnixSeconds(validity.end)) &&
               X509_set_pubkey(raw, key) &&
               X509_NAME_add_entry_by_txt(
                   X509_get_subject_name(raw), "CN", MBSTRING_UTF8,
                   reinterpret_cast<const unsigned char*>(common_name.c_str()), -1, -1, 0));
  return certificate;
}

void AddExtension(X509* certificate, X509* issuer, int id, const char* value) {
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  const std::unique_ptr<X509_EXTENSION, Freer<X509_EXTENSION_free>> extension(
      X509V3_EXT_conf_nid(nullptr, &context, id, value));
  ARCSIM_CHECK(extension != nullptr && X509_add_ext(certificate, extension.get(), -1));
}

// Names are added as values, not as configuration text, in which a comma would start another.
void AddHosts(X509* certificate, const Strings& hosts) {
  const std::unique_ptr<GENERAL_NAMES, Freer<GENERAL_NAMES_free>> names(GENERAL_NAMES_new());
  for (const std::string& host : hosts) {
    const std::unique_ptr<ASN1_OCTET_STRING, Freer<ASN1_OCTET_STRING_free>> address(
        a2i_IPADDRESS(host.c_str()));
    GENERAL_NAME* name =
        a2i_GENERAL_NAME(nullptr, nullptr, nullptr, address ? GEN_IPADD : GEN_DNS, host.c_str(), 0);
    ARCSIM_CHECK(name != nullptr && sk_GENERAL_NAME_push(names.get(), name));
  }
  ARCSIM_CHECK(X509_add1_ext_i2d(certificate, NID_subject_alt_name, names.get(), 0, 0) == 1);
}

void Sign(X509* certificate, X509* issuer, EVP_PKEY* issuer_key) {
  ARCSIM_CHECK(X509_set_issuer_name(certificate, X509_get_subject_name(issuer)));
  AddExtension(certificate, issuer, NID_subject_key_identifier, "hash");
  AddExtension(certificate, issuer, NID_authority_key_identifier, "keyid:always");
  ARCSIM_CHECK(X509_sign(certificate, issuer_key, EVP_sha256()) > 0);
}

// What `write` puts into a BIO.
std::string CaptureBioOutput(const auto& write) {
  const std::unique_ptr<BIO, Freer<BIO_free>> memory(BIO_new(BIO_s_mem()));
  ARCSIM_CHECK(memory != nullptr && write(memory.get()));
  char* data = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &data);
  return {data, static_cast<std::size_t>(size)};
}

std::string Pem(const Certificate& certificate) {
  return CaptureBioOutput([&](BIO* out) { return PEM_write_bio_X509(out, certificate.get()); });
}

std::string Pem(const PrivateKey& key) {
  return CaptureBioOutput([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

}  // namespace

struct CertificateAuthority::Signer {
  PrivateKey key;
  Certificate certificate;
  Validity validity;
};

CertificateAuthority::CertificateAuthority(const std::string& name, Time from) {
  const Time now = std::chrono::system_clock::now();
  const Validity validity = {std::min(from, now) - 24h, std::max(from, now) + 2 * 365 * 24h};
  PrivateKey key = NewKey();
  Certificate root = NewCertificate(name, key.get(), validity);
  AddExtension(root.get(), root.get(), NID_basic_constraints, "critical,CA:TRUE");
  AddExtension(root.get(), root.get(), NID_key_usage, "critical,keyCertSign");
  Sign(root.get(), root.get(), key.get());
  certificate_ = Pem(root);
  signer_ = std::make_shared<const Signer>(Signer{std::move(key), std::move(root), validity});
}

KeyPair CertificateAuthority::Issue(const Strings& hosts) const {
  ARCSIM_CHECK(!hosts.empty());
  X509* root = signer_->certificate.get();
  const PrivateKey key = NewKey();
  const Certificate leaf = NewCertificate(hosts.front(), key.get(), signer_->validity);
  AddExtension(leaf.get(), root, NID_basic_constraints, "critical,CA:FALSE");
  AddExtension(leaf.get(), root, NID_key_usage, "critical,digitalSignature");
  AddExtension(leaf.get(), root, NID_ext_key_usage, "serverAuth,clientAuth");
  AddHosts(leaf.get(), hosts);
  Sign(leaf.get(), root, signer_->key.get());
  return {.certificate = Pem(leaf), .key = Pem(key)};
}

std::uint64_t SecretSeed() {
  std::uint64_t seed = 0;
  ARCSIM_CHECK(RAND_bytes(reinterpret_cast<unsigned char*>(&seed), sizeof seed) == 1);
  return seed;
}

}  // namespace arcsim::net
