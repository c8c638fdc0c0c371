#include "sim/exec/real_image.h"

#include <array>

#include <glob.h>

#include "core/base/text.h"
#include "sim/exec/lockstep/probe.h"
#include "sim/exec/sandbox.h"

namespace arcsim::exec {
namespace {

constexpr std::string_view kVersionPlaceholder = "{version}";

std::array<sim::ArcBinary, 2> BothRoles() { return {{{.listener = false}, {.listener = true}}}; }

// The path itself or, if it has a placeholder, some file that it can stand for.
std::optional<std::string> AnyFileFor(const std::string& path) {
  if (!Contains(path, kVersionPlaceholder)) return path;
  glob_t matches{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started yet.
  const int failed = glob(ReplaceAll(path, kVersionPlaceholder, "*").c_str(), 0, nullptr, &matches);
  std::optional<std::string> file;
  if (failed == 0) file = matches.gl_pathv[0];
  globfree(&matches);
  return file;
}

}  // namespace

RealImage::RealImage(std::string controller, std::string listener)
    : controller_(std::move(controller)), listener_(std::move(listener)) {
  for (const sim::ArcBinary& role : BothRoles()) {
    if (Has(role) && !Contains(PathOf(role), kVersionPlaceholder)) Inspected(role, PathOf(role));
  }
  bubblewrap_ = FindBubblewrap();
}

RealProgram RealImage::ProgramFor(const sim::ArcBinary& role) {
  const Binary& binary = Inspected(role, ReplaceAll(PathOf(role), kVersionPlaceholder, role.tag));
  binary.RequireVersionMatches(role.tag);
  return {bubblewrap_, authority_, binary, role};
}

Status RealImage::CheckVirtualTime() {
  for (const sim::ArcBinary& role : BothRoles()) {
    const std::optional<std::string> path = Has(role) ? AnyFileFor(PathOf(role)) : std::nullopt;
    if (path && !Inspected(role, *path).is_go) return Status::Error(*path + " is not a Go program");
  }
  return ProbeVirtualTime(bubblewrap_);
}

const std::string& RealImage::PathOf(const sim::ArcBinary& role) const {
  return role.listener ? listener_ : controller_;
}

const Binary& RealImage::Inspected(const sim::ArcBinary& role, const std::string& path) {
  const std::pair<std::string, std::string> key = {
      role.listener ? "--exec-listener" : "--exec-controller", path};
  const std::lock_guard lock(inspecting_);
  if (!inspected_.contains(key)) inspected_.emplace(key, Binary::Inspect(key.first, path));
  return inspected_.at(key);
}

}  // namespace arcsim::exec
