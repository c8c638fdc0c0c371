#include "sim/exec/network_namespace.h"

#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/nsfs.h>
#include <linux/rtnetlink.h>
#include <netinet/in.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace arcsim::exec {
namespace {

constexpr int kLoopbackInterface = 1;
// Loopback answers at once, unless the port's backlog is full.
constexpr int kConnectMilliseconds = 100;

sockaddr_in AddressOf(std::uint32_t host, std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(host)}};
}

}  // namespace

Result<NetworkNamespace> NetworkNamespace::Of(pid_t process) {
  const std::string path = fmt::format("/proc/{}/ns/net", process);
  Descriptor network(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!network.is_open()) return SystemFailure(path);
  Descriptor owner(ioctl(network.get(), NS_GET_USERNS));
  if (!owner.is_open()) return SystemFailure("the owner of " + path);
  return NetworkNamespace(std::move(network), std::move(owner));
}

// A process with threads cannot enter a user namespace, and none can leave one. So a child enters,
// and since it shares our table of descriptors, the socket that it makes is ours.
Result<Descriptor> NetworkNamespace::OpenSocket(int family, int type) const {
  Descriptor slot(CheckSyscall(fcntl(network_.get(), F_DUPFD_CLOEXEC, 0), "fcntl"));
  const auto child = static_cast<pid_t>(CheckSyscall(
      syscall(SYS_clone, CLONE_FILES | SIGCHLD, nullptr, nullptr, nullptr, nullptr), "clone"));
  if (child == 0) {
    // This fails if we are in it already, which is as good.
    setns(owner_.get(), CLONE_NEWUSER);
    const int made = setns(network_.get(), CLONE_NEWNET) == 0
                         ? socket(family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)
                         : -1;
    const int error = made >= 0 && dup3(made, slot.get(), O_CLOEXEC) >= 0 ? 0 : errno;
    if (made >= 0) close(made);
    syscall(SYS_exit, error);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0) return slot;
  return SystemFailure("opening a socket in the sandbox",
                       WIFEXITED(status) ? WEXITSTATUS(status) : EINTR);
}

// As `ip route add local default dev lo`.
Status NetworkNamespace::ClaimEveryAddress() const {
  ARCSIM_ASSIGN(const Descriptor kernel, OpenSocket(AF_NETLINK, SOCK_RAW));
  const struct {
    nlmsghdr header;
    rtmsg route;
    rtattr attribute;
    int interface;
  } request = {
      .header = {.nlmsg_len = sizeof request,
                 .nlmsg_type = RTM_NEWROUTE,
                 .nlmsg_flags = NLM_F_REQUEST | NLM_F_CREATE | NLM_F_ACK},
      .route = {.rtm_family = AF_INET,
                .rtm_table = RT_TABLE_LOCAL,
                .rtm_protocol = RTPROT_STATIC,
                .rtm_scope = RT_SCOPE_HOST,
                .rtm_type = RTN_LOCAL},
      .attribute = {.rta_len = RTA_LENGTH(sizeof(int)), .rta_type = RTA_OIF},
      .interface = kLoopbackInterface,
  };
  struct {
    nlmsghdr header;
    nlmsgerr outcome;
  } reply{};
  constexpr std::string_view kAction = "adding a route in the sandbox";
  if (send(kernel.get(), &request, sizeof request, 0) < 0) return SystemFailure(kAction);
  if (recv(kernel.get(), &reply, sizeof reply, 0) < 0) return SystemFailure(kAction);
  return reply.outcome.error == 0 ? Status() : SystemFailure(kAction, -reply.outcome.error);
}

Result<Descriptor> NetworkNamespace::Listen(int type, std::uint16_t port) const {
  ARCSIM_ASSIGN(Descriptor opened, OpenSocket(AF_INET, type));
  const sockaddr_in address = AddressOf(INADDR_ANY, port);
  if (bind(opened.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0 ||
      (type == SOCK_STREAM && listen(opened.get(), SOMAXCONN) < 0)) {
    return SystemFailure(fmt::format("opening port {} in the sandbox", port));
  }
  return opened;
}

Result<Descriptor> NetworkNamespace::Connect(std::uint16_t port) const {
  ARCSIM_ASSIGN(Descriptor opened, OpenSocket(AF_INET, SOCK_STREAM));
  const sockaddr_in address = AddressOf(INADDR_LOOPBACK, port);
  if (connect(opened.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0 &&
      errno != EINPROGRESS) {
    return SystemFailure("connect");
  }
  pollfd outcome = {.fd = opened.get(), .events = POLLOUT};
  poll(&outcome, 1, kConnectMilliseconds);
  if (outcome.revents != POLLOUT) return SystemFailure("connect", ECONNREFUSED);
  return opened;
}

}  // namespace arcsim::exec
