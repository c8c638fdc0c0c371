#pragma once

#include <filesystem>
#include <string>

#include "core/base/json.h"

namespace arcsim::serve {

// The kubeconfig of a running server. Scripts wait for the file, so it exists only from Publish to
// destruction, and appears whole. Only its owner may read it.
class PublishedKubeconfig {
 public:
  // Removes what an earlier server left at `path`. Throws InputError if that is a kubeconfig of
  // other clusters, which would be lost.
  explicit PublishedKubeconfig(std::filesystem::path path);
  PublishedKubeconfig(const PublishedKubeconfig&) = delete;
  PublishedKubeconfig& operator=(const PublishedKubeconfig&) = delete;
  ~PublishedKubeconfig();

  // Throws InputError.
  void Publish(const std::string& server, const std::string& ca, const std::string& token);

 private:
  std::filesystem::path path_;
  Json content_;
};

}  // namespace arcsim::serve
