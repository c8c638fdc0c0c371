#include "sim/commands/serve/published_kubeconfig.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/net/real/kubeconfig.h"

namespace arcsim::serve {
namespace {

constexpr std::string_view kClusterName = "arcsim";

// Null if there is no such file, or it is not YAML.
Json ReadIfYaml(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return nullptr;
  try {
    return ParseYamlValue(ReadFile(path));
  } catch (const InputError&) {
    return nullptr;
  }
}

// A link or a device at that path was put there by the user, so it stays.
void RemoveIfPlainFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_regular_file(std::filesystem::symlink_status(path, ignored))) remove(path, ignored);
}

// While it lives, new files are for their owner alone.
class PrivateFiles {
 public:
  PrivateFiles() : before_(umask(S_IRWXG | S_IRWXO)) {}
  ~PrivateFiles() { umask(before_); }

 private:
  mode_t before_;
};

}  // namespace

PublishedKubeconfig::PublishedKubeconfig(std::filesystem::path path) : path_(std::move(path)) {
  const Json existing = ReadIfYaml(path_);
  for (const Json& cluster : Items(existing, "clusters")) {
    if (Text(cluster, "name") == kClusterName) continue;
    throw InputError({path_.string()},
                     fmt::format("holds the cluster {}, and would be replaced; choose another file",
                                 Quote(Text(cluster, "name"))));
  }
  RemoveIfPlainFile(path_);
}

PublishedKubeconfig::~PublishedKubeconfig() {
  // A newer server may have taken the path over.
  if (!content_.is_null() && ReadIfYaml(path_) == content_) RemoveIfPlainFile(path_);
}

void PublishedKubeconfig::Publish(const std::string& server, const std::string& ca,
                                  const std::string& token) {
  const PrivateFiles private_files;
  WriteFile(path_, net::FormatKubeconfig(std::string(kClusterName), server, ca, token));
  content_ = ReadIfYaml(path_);
}

}  // namespace arcsim::serve
