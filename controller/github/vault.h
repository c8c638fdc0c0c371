#pragma once

#include <string>

#include "controller/github/proxy.h"
#include "core/net/process.h"

namespace arcsim::actions {

struct AzureKeyVault {
  std::string url;
  std::string tenant_id;
  std::string client_id;
  std::string certificate_path;
  ProxySettings proxy;

  // Among other things, the certificate must be one of the process's files.
  Status Validate(const Process& process) const;
};

// The value of a secret, fetched from the vault's URL. The sign-in to Azure is not modelled.
Task<Result<std::string>> ReadVaultSecret(Process& process, AzureKeyVault vault, std::string name);

}  // namespace arcsim::actions
