#include "sim/exec/sandbox.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/exec/lockstep/syscall_trap.h"

namespace arcsim::exec {
namespace {

constexpr std::size_t kLongestLine = std::size_t{1} << 20;
constexpr int kKillMilliseconds = 5000;

// What a dynamically linked program or a shell script needs. None of them holds sockets or secrets.
constexpr std::array kSystemPaths = {
    "/bin",     "/lib",       "/lib64",         "/usr/bin",
    "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"};

// Runs before the program. It writes to its standard input, a socket, that the sandbox is ready,
// and waits for arcsim's reply. By then --die-with-parent is in effect. If arcsim died before that,
// no reply comes and the program never starts.
constexpr std::string_view kWaitForStartScript = R"(echo >&0 && read -r _ && exec "$@" </dev/null)";

Descriptor MemoryFileOf(std::string_view content) {
  Descriptor file(CheckSyscall(memfd_create("arcsim", MFD_CLOEXEC), "memfd_create"));
  for (std::size_t written = 0; written < content.size();) {
    written += CheckSyscall(pwrite(file.get(), content.data() + written, content.size() - written,
                                   static_cast<off_t>(written)),
                            "pwrite");
  }
  return file;
}

// A command line for bubblewrap, and the descriptors that it is to have, from 0 up.
class Invocation {
 public:
  Invocation(const std::filesystem::path& bubblewrap, const SandboxSpec& spec, Descriptor input,
             Descriptor output) {
    descriptors_.push_back(std::move(input));
    descriptors_.emplace_back(CheckSyscall(fcntl(output.get(), F_DUPFD_CLOEXEC, 0), "fcntl"));
    descriptors_.push_back(std::move(output));

    Add({"--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"});
    Add({"--hostname", spec.hostname, "--chdir", "/"});
    Add({"--proc", "/proc", "--dev", "/dev", "--dir", "/tmp"});
    // These first: some may lie in the system's folders, in which nothing can be mounted.
    for (const auto& [inside, outside] : spec.read_only_mounts) Add({"--ro-bind", outside, inside});
    for (const char* path : kSystemPaths) Add({"--ro-bind-try", path, path});
    for (const auto& [path, content] : spec.files) Add({"--file", PassAsFile(content), path});
    for (const auto& [name, value] : spec.env) Add({"--setenv", name, value});

    // Options go in a file, since anyone on the machine can read a command line.
    argv_ = {bubblewrap.string(),
             "--args",
             PassAsFile(options_),
             "/bin/sh",
             "-c",
             std::string(kWaitForStartScript),
             "sh"};
    argv_.insert(argv_.end(), spec.argv.begin(), spec.argv.end());
  }

  // If `trap` is open, it becomes the descriptor that receives the sandbox's trapped system calls.
  pid_t Spawn(const Descriptor& trap) {
    const int count = static_cast<int>(descriptors_.size());
    // They are first moved above the numbers that they will get, so that no dup2 overwrites one
    // that is still to be copied.
    for (Descriptor& descriptor : descriptors_) {
      descriptor =
          Descriptor(CheckSyscall(fcntl(descriptor.get(), F_DUPFD_CLOEXEC, count), "fcntl"));
    }
    std::vector<char*> words;
    words.reserve(argv_.size() + 1);
    for (std::string& word : argv_) words.push_back(word.data());
    words.push_back(nullptr);

    // The child shares our descriptors at first, so that the trap that it makes is ours.
    const auto child = static_cast<pid_t>(CheckSyscall(
        syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, nullptr, nullptr, nullptr, nullptr),
        "clone"));
    if (child == 0) BecomeBubblewrap(trap, words.data());
    return child;
  }

 private:
  // This runs between fork and exec, where only system calls are safe.
  [[noreturn]] void BecomeBubblewrap(const Descriptor& trap, char** words) const {
    const int output = descriptors_[STDERR_FILENO].get();
    if (trap.is_open()) {
      const int made = SyscallTrap::InstallInThisProcess();
      if (made < 0) ExitWithError(output, "seccomp notifications, which need Linux 5.19: ");
      dup3(made, trap.get(), O_CLOEXEC);
      close(made);
    }
    if (unshare(CLONE_FILES) != 0) ExitWithError(output, "unshare: ");
    int count = 0;
    for (const Descriptor& descriptor : descriptors_) dup2(descriptor.get(), count++);
    closefrom(count);
    // In a session of its own, the terminal's signals do not reach it.
    setsid();
    std::array<char*, 1> no_environment{};
    execve(words[0], words, no_environment.data());
    ExitWithError(STDERR_FILENO, "starting bwrap: ");
  }

  [[noreturn]] static void ExitWithError(int output, std::string_view action) {
    for (const std::string_view part : {action, std::string_view(strerrordesc_np(errno))}) {
      std::ignore = write(output, part.data(), part.size());
    }
    // exit_group may be trapped, and the parent cannot answer it before this process has ended.
    while (true) syscall(SYS_exit, 1);
  }

  // A word ends at a NUL, as it would on a command line, and so cannot smuggle in an option.
  void Add(const Strings& words) {
    for (const std::string& word : words) options_.append(word, 0, word.find('\0')).push_back('\0');
  }

  // The number of the descriptor from which bubblewrap can read `content`.
  std::string PassAsFile(std::string_view content) {
    descriptors_.push_back(MemoryFileOf(content));
    return std::to_string(descriptors_.size() - 1);
  }

  std::vector<Descriptor> descriptors_;
  std::string options_;
  Strings argv_;
};

// Takes a byte, and gives its sender's id as we number processes. Nothing if the peer has closed.
std::optional<pid_t> SenderOn(const Descriptor& channel) {
  char byte = 0;
  iovec data = {.iov_base = &byte, .iov_len = 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
  msghdr message = {.msg_iov = &data,
                    .msg_iovlen = 1,
                    .msg_control = control.data(),
                    .msg_controllen = control.size()};
  if (recvmsg(channel.get(), &message, 0) != 1 || message.msg_controllen == 0) return std::nullopt;
  ucred sender{};
  std::memcpy(&sender, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof sender);
  return sender.pid;
}

}  // namespace

std::filesystem::path FindBubblewrap() {
  const char* folders = secure_getenv("PATH");
  for (const std::string& folder : Split(folders != nullptr ? folders : "", ':')) {
    std::filesystem::path candidate = std::filesystem::path(folder) / "bwrap";
    if (candidate.is_absolute() && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  throw InputError(
      "real binaries run under bubblewrap, and there is no bwrap on PATH; install it, for example "
      "with `apt-get install bubblewrap`");
}

std::set<std::string> PrivateLibraryFolders() {
  std::set<std::string> folders;
  const auto note = [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
    const std::filesystem::path path = library->dlpi_name;
    const bool is_system = std::ranges::any_of(kSystemPaths, [&](const char* folder) {
      return path.string().starts_with(std::string(folder) + "/");
    });
    if (path.is_absolute() && !is_system)
      static_cast<std::set<std::string>*>(found)->insert(path.parent_path());
    return 0;
  };
  dl_iterate_phdr(note, &folders);
  return folders;
}

Sandbox::Sandbox(net::IoClock& clock, const std::filesystem::path& bubblewrap,
                 const SandboxSpec& spec)
    : clock_(clock) {
  // Any descriptor will do to reserve a number.
  if (spec.trap_waits) trap_ = MemoryFileOf("");
  std::array<int, 2> ends{};
  CheckSyscall(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  gate_ = Descriptor(ends[0]);
  Descriptor input(ends[1]);
  const int on = 1;
  CheckSyscall(setsockopt(gate_.get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on), "setsockopt");
  CheckSyscall(pipe2(ends.data(), O_CLOEXEC), "pipe2");
  output_ = Descriptor(ends[0]);
  bubblewrap_ = Invocation(bubblewrap, spec, std::move(input), Descriptor(ends[1])).Spawn(trap_);
  bubblewrap_handle_ = OpenProcessHandle(bubblewrap_);
}

Sandbox::~Sandbox() {
  if (program_handle_.is_open()) {
    Signal(SIGKILL);
    pollfd ended = {.fd = program_handle_.get(), .events = POLLIN};
    poll(&ended, 1, kKillMilliseconds);
  }
  // Bubblewrap is reaped only here, so its id cannot have gone to another process.
  kill(-bubblewrap_, SIGKILL);
  while (waitpid(bubblewrap_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Task<Result<NetworkNamespace>> Sandbox::Prepare() {
  ARCSIM_CO_TRY(co_await clock_.Readable(gate_.get()));
  if (const std::optional<pid_t> program = SenderOn(gate_)) {
    program_ = *program;
    program_handle_ = OpenProcessHandle(*program);
    co_return NetworkNamespace::Of(*program);
  }
  Strings complaint;
  while (std::optional<std::string> line = co_await ReadLine()) complaint.push_back(*line);
  co_return Status::Error(complaint.empty() ? "bwrap ended without a word" : Join(complaint, " "));
}

void Sandbox::Start() {
  send(gate_.get(), "\n", 1, MSG_NOSIGNAL);
  gate_ = Descriptor();
}

void Sandbox::Signal(int signal) const {
  syscall(SYS_pidfd_send_signal, program_handle_.get(), signal, nullptr, 0);
}

Task<std::optional<std::string>> Sandbox::ReadLine() {
  while (output_.is_open() && !Contains(unread_, "\n") && unread_.size() < kLongestLine) {
    const Status readable = co_await clock_.Readable(output_.get());
    if (!readable.ok()) throw std::runtime_error(readable.message());
    std::array<char, 16384> arrived{};
    const ssize_t size = read(output_.get(), arrived.data(), arrived.size());
    if (size > 0) unread_.append(arrived.data(), size);
    if (size == 0) output_ = Descriptor();
  }
  if (unread_.empty()) co_return std::nullopt;
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  co_return line;
}

Task<int> Sandbox::Wait() {
  const Status ended = co_await clock_.Readable(bubblewrap_handle_.get());
  if (!ended.ok()) throw std::runtime_error(ended.message());
  siginfo_t end{};
  CheckSyscall(waitid(P_PID, bubblewrap_, &end, WEXITED | WNOWAIT), "waitid");
  co_return end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
}

}  // namespace arcsim::exec
