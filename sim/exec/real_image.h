#pragma once

#include <map>
#include <mutex>
#include <string>

#include "sim/exec/pod_process.h"

namespace arcsim::exec {

// Stands in for ARC's image, of any tag, with the user's binaries. Many threads may use it at once.
class RealImage {
 public:
  // A program that is not brought has an empty path. In a path, {version} stands for the image's
  // tag. Throws InputError for what is known to be wrong already.
  RealImage(std::string controller, std::string listener);

  bool Has(const sim::ArcBinary& role) const { return !PathOf(role).empty(); }
  // Throws InputError if the binary is missing, or was built for another release.
  RealProgram ProgramFor(const sim::ArcBinary& role);

  // Whether its programs can run in virtual time on this machine, or why not. Of the files that a
  // path with {version} may stand for, it looks at one.
  Status CheckVirtualTime();

 private:
  const std::string& PathOf(const sim::ArcBinary& role) const;
  const Binary& Inspected(const sim::ArcBinary& role, const std::string& path);

  std::string controller_;
  std::string listener_;
  std::filesystem::path bubblewrap_;
  net::CertificateAuthority authority_{"arcsim", VirtualClock::kEpoch};
  std::mutex inspecting_;
  // By flag and path.
  std::map<std::pair<std::string, std::string>, Binary> inspected_;
};

}  // namespace arcsim::exec
