#include "sim/commands/serve/published_kubeconfig.h"

#include <gtest/gtest.h>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/net/real/kubeconfig.h"
#include "core/net/real/scratch_folder.h"

namespace arcsim::serve {
namespace {

namespace fs = std::filesystem;

class PublishedKubeconfigTest : public testing::Test {
 protected:
  net::ScratchFolder folder;
  fs::path path = folder / "config";
};

TEST_F(PublishedKubeconfigTest, ExistsOnlyWhileItsServerIsReady) {
  WriteFile(path, net::FormatKubeconfig("arcsim", "https://stale", "CA", "old"));
  {
    PublishedKubeconfig kubeconfig(path);
    EXPECT_FALSE(fs::exists(path));
    kubeconfig.Publish("https://127.0.0.1:1", "CA", "new");
    EXPECT_EQ(net::ReadKubeconfig(path).token, "new");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(PublishedKubeconfigTest, LeavesANewerServersFileAlone) {
  std::optional<PublishedKubeconfig> older(path);
  older->Publish("https://127.0.0.1:1", "CA", "token");
  PublishedKubeconfig newer(path);
  newer.Publish("https://127.0.0.1:2", "CA", "token");
  older.reset();
  EXPECT_EQ(net::ReadKubeconfig(path).server, "https://127.0.0.1:2");
}

TEST_F(PublishedKubeconfigTest, NeverReplacesAnotherClustersKubeconfig) {
  const std::string precious = net::FormatKubeconfig("production", "https://far.test", "CA", "t");
  WriteFile(path, precious);
  EXPECT_THROW(PublishedKubeconfig{path}, InputError);
  EXPECT_EQ(ReadFile(path), precious);
}

}  // namespace
}  // namespace arcsim::serve
