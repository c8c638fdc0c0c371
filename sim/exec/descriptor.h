#pragma once

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/status.h"

namespace arcsim::exec {

// Gives back the result of a system call that only a lack of resources can fail, or throws.
template <class Number>
Number CheckSyscall(Number result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

inline Status SystemFailure(std::string_view call, int error = errno) {
  return Status::Error(fmt::format("{}: {}", call, std::generic_category().message(error)));
}

// A file descriptor, which destruction closes.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.Release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }
  int Release() { return std::exchange(number_, -1); }

 private:
  int number_ = -1;
};

// A pidfd, which goes on naming the process even if its id is given to another.
inline Descriptor OpenProcessHandle(pid_t process) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, process, 0)));
}

}  // namespace arcsim::exec
