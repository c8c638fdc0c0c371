#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::net {

// Both in PEM.
struct KeyPair {
  std::string certificate;
  std::string key;
};

// A new root with a P-256 key that never leaves the process. Its certificates are valid from a day
// before `from`, or before now if that is earlier, until two years after the later of the two.
class CertificateAuthority {
 public:
  explicit CertificateAuthority(const std::string& name,
                                Time from = std::chrono::system_clock::now());

  // In PEM.
  const std::string& certificate() const { return certificate_; }

  // For a server or client with these DNS names and IP addresses, of which there must be one.
  KeyPair Issue(const Strings& hosts) const;

 private:
  struct Signer;
  std::shared_ptr<const Signer> signer_;
  std::string certificate_;
};

// A number that nobody can predict, unlike those of a Random with a known seed.
std::uint64_t SecretSeed();

}  // namespace arcsim::net
