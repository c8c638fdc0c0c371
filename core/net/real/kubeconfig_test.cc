#include "core/net/real/kubeconfig.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/net/real/scratch_folder.h"

namespace arcsim::net {
namespace {

class KubeconfigTest : public testing::Test {
 protected:
  ClusterAccess Read(const std::string& text) const {
    WriteFile(folder / "config", text);
    return ReadKubeconfig(folder / "config");
  }

  static std::string With(const std::string& cluster, const std::string& user) {
    return fmt::format(R"(
current-context: b
contexts: [{{name: a, context: {{cluster: x}}}}, {{name: b, context: {{cluster: c, user: u, namespace: n1}}}}]
clusters: [{{name: c, cluster: {{{}}}}}]
users: [{{name: u, user: {{{}}}}}]
)",
                       cluster, user);
  }

  ScratchFolder folder;
};

TEST_F(KubeconfigTest, ReadsWhatItWrites) {
  const ClusterAccess access = Read(FormatKubeconfig("arcsim", "https://h:1", "CA\n", "0123"));
  EXPECT_EQ(access.server, "https://h:1");
  EXPECT_EQ(access.tls.root_cas, "CA\n");
  EXPECT_FALSE(access.tls.system_roots);
  EXPECT_EQ(access.token, "0123");
}

TEST_F(KubeconfigTest, FindsFilesBesideItself) {
  WriteFile(folder / "ca.crt", "CA");
  WriteFile(folder / "me.crt", "ME");
  const ClusterAccess access =
      Read(With("server: 'https://h', certificate-authority: ca.crt, tls-server-name: other",
                "client-certificate: me.crt, client-key-data: S0VZ, tokenFile: token, as: jo"));
  EXPECT_EQ(access.tls.root_cas, "CA");
  EXPECT_EQ(access.tls.server_name, "other");
  EXPECT_EQ(access.tls.identity.value().certificate, "ME");
  EXPECT_EQ(access.tls.identity.value().key, "KEY");
  EXPECT_EQ(access.token_file, folder / "token");
  EXPECT_EQ(access.impersonated_user, "jo");
  EXPECT_EQ(access.ns, "n1");
}

TEST_F(KubeconfigTest, SaysWhatIsWrong) {
  const std::string server = "server: 'https://h'";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[1]", "no current-context"},
      {"current-context: a", R"(no context named "a")"},
      {With("server: h", ""), "not an http or https URL"},
      {With(server + ", certificate-authority-data: '?'", ""), "not base64"},
      {With(server + ", certificate-authority: gone.crt", ""), "gone.crt"},
      {With(server, "exec: {command: sign-in}"), R"("exec" is not supported)"},
      {With(server, "client-key-data: S0VZ"), "must be given together"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT([&] { Read(one.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(one.second)));
  }
}

}  // namespace
}  // namespace arcsim::net
