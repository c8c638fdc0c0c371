#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "core/base/check.h"
#include "core/base/json.h"

namespace arcsim {

// Success, or a failure that a caller is expected to handle.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(const Status& other) : failure_(other.ok() ? nullptr : other.AddReference()) {}
  Status(Status&& other) noexcept : failure_(std::exchange(other.failure_, nullptr)) {}
  Status& operator=(Status other) noexcept {
    std::swap(failure_, other.failure_);
    return *this;
  }
  ~Status() {
    if (!ok()) Release();
  }

  // A refusal by a server. `reason` is a Kubernetes StatusReason or the type of a GitHub error.
  [[gnu::cold]] Status(int code, std::string reason, std::string message, Json details = nullptr);
  // A failure that has no HTTP status.
  [[gnu::cold]] static Status Error(std::string message);

  bool ok() const { return failure_ == nullptr; }
  bool Is(std::string_view reason) const { return !ok() && this->reason() == reason; }
  int code() const;
  const std::string& reason() const;
  const std::string& message() const;
  const Json& details() const;

  // The same failure with "context: " before its message. Success stays success.
  Status WithContext(std::string_view context) const;
  // Success if the failure has this reason, and otherwise itself.
  Status Ignoring(std::string_view reason) const { return Is(reason) ? Status() : *this; }

  // Lets the macros below take a Status or a Result.
  const Status& status() const { return *this; }

 private:
  struct Failure;
  const Failure& failure() const;

  // References are counted by hand, because shared_ptr would inline its counting into every
  // function that returns a Status.
  [[gnu::cold]] Failure* AddReference() const;
  [[gnu::cold]] void Release() noexcept;

  Failure* failure_ = nullptr;
};

// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires(std::is_convertible_v<U, T> && !std::is_same_v<std::remove_cvref_t<U>, Status> &&
             !std::is_same_v<std::remove_cvref_t<U>, Result>)
  Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Status failure) : state_(std::in_place_index<1>, std::move(failure)) {
    ARCSIM_CHECK(!std::get<1>(state_).ok());
  }

  bool ok() const { return state_.index() == 0; }
  bool Is(std::string_view reason) const { return status().Is(reason); }
  Status status() const { return ok() ? Status() : std::get<1>(state_); }

  Result WithContext(std::string_view context) && {
    if (ok()) return std::move(*this);
    return status().WithContext(context);
  }

  // These require ok().
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T&& operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  std::variant<T, Status> state_;
};

}  // namespace arcsim

// ARCSIM_TRY(expression) returns the failure of a Status or Result to the caller.
// ARCSIM_ASSIGN(declaration, expression) does too, and otherwise keeps the Result's value.
// The CO forms are for coroutines.
#define ARCSIM_TRY(...) ARCSIM_TRY_WITH(return, __VA_ARGS__)
#define ARCSIM_CO_TRY(...) ARCSIM_TRY_WITH(co_return, __VA_ARGS__)
#define ARCSIM_ASSIGN(declaration, ...) \
  ARCSIM_ASSIGN_WITH(return, ARCSIM_JOIN(result_, __LINE__), declaration, __VA_ARGS__)
#define ARCSIM_CO_ASSIGN(declaration, ...) \
  ARCSIM_ASSIGN_WITH(co_return, ARCSIM_JOIN(result_, __LINE__), declaration, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and declarations.
#define ARCSIM_TRY_WITH(leave, ...)                                                      \
  do {                                                                                   \
    if (const ::arcsim::Status tried = (__VA_ARGS__).status(); !tried.ok()) [[unlikely]] \
      leave tried;                                                                       \
  } while (false)
#define ARCSIM_ASSIGN_WITH(leave, result, declaration, ...) \
  auto result = (__VA_ARGS__);                              \
  if (!result.ok()) [[unlikely]]                            \
    leave result.status();                                  \
  declaration = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define ARCSIM_JOIN(a, b) ARCSIM_JOIN_EXPANDED(a, b)
#define ARCSIM_JOIN_EXPANDED(a, b) a##b
