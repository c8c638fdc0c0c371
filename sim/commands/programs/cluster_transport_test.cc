#include "sim/commands/programs/cluster_transport.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/client/client.h"
#include "core/net/real/loopback_fixture.h"
#include "core/net/real/scratch_folder.h"

namespace arcsim::programs {
namespace {

class ClusterTransportTest : public net::LoopbackTest {
 protected:
  // Sends a request as a program in a pod would, and gives what the server got.
  const Request& SendInCluster(ClusterTransport& transport) {
    Latch stop(clock);
    Process process{.clock = clock, .random = Random(1), .network = transport, .stop = stop};
    transport.SetInClusterConfig(process);
    kube::Client program(clock, transport, *kube::InClusterConfig(process));
    EXPECT_TRUE(Await(program.Send({.method = "GET", .path = "/api"})).ok());
    return handler.last;
  }

  net::ScratchFolder folder;
};

TEST_F(ClusterTransportTest, LeadsInClusterRequestsToTheClusterWithItsCredentials) {
  Serve(WithTls());
  WriteFile(folder / "token", "from-file\n");
  ClusterTransport transport(clock,
                             {.server = server->origin() + "/prefix/",
                              .tls = {.root_cas = authority.certificate(), .system_roots = false},
                              .token = "inline",
                              .token_file = folder / "token",
                              .impersonated_user = "jo"});
  const Request& received = SendInCluster(transport);
  EXPECT_EQ(received.path, "/prefix/api");
  EXPECT_EQ(received.headers.GetAll("authorization"), Strings{"Bearer from-file"});
  EXPECT_EQ(received.headers.Get("impersonate-user"), "jo");

  EXPECT_TRUE(Await(transport.Send(To("/github"))).ok());
  EXPECT_EQ(handler.last.path, "/github");
  EXPECT_FALSE(handler.last.headers.Has("authorization"));
}

TEST_F(ClusterTransportTest, SendsNoTokenInTheClear) {
  Serve();
  ClusterTransport transport(clock, {.server = server->origin(), .token = "secret"});
  EXPECT_FALSE(SendInCluster(transport).headers.Has("authorization"));
}

TEST(FindClusterTest, PrefersTheFlagThenTheVariableThenThePod) {
  const net::ScratchFolder folder;
  WriteFile(folder / "flag", net::FormatKubeconfig("c", "https://flag", "", "t"));
  WriteFile(folder / "variable", net::FormatKubeconfig("c", "https://variable", "", "t"));
  WriteFile(folder / "namespace", "mine\n");
  StringMap env = {{"KUBECONFIG", folder / "variable"},
                   {"KUBERNETES_SERVICE_HOST", "::1"},
                   {"KUBERNETES_SERVICE_PORT", "6443"}};
  EXPECT_EQ(FindCluster(folder / "flag", env, folder.path()).server, "https://flag");
  EXPECT_EQ(FindCluster("", env, folder.path()).server, "https://variable");

  env.erase("KUBECONFIG");
  const net::ClusterAccess own = FindCluster("", env, folder.path());
  EXPECT_EQ(own.server, "https://[::1]:6443");
  EXPECT_EQ(own.token_file, folder / "token");
  EXPECT_EQ(own.ns, "mine");
  EXPECT_THROW(FindCluster("", {}, folder.path()), InputError);
}

}  // namespace
}  // namespace arcsim::programs
