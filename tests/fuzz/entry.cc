#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>

#include "tests/fuzz/targets.h"

namespace {

const arcsim::fuzz::Target*& ChosenTarget() {
  static const arcsim::fuzz::Target* chosen = nullptr;
  return chosen;
}

}  // namespace

// libFuzzer leaves alone the arguments that start with two dashes, such as --target=router.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const char* argument : std::span(*arguments, *count)) {
    for (const arcsim::fuzz::Target& target : arcsim::fuzz::kTargets) {
      if (argument == "--target=" + std::string(target.name)) ChosenTarget() = &target;
    }
  }
  if (ChosenTarget() != nullptr) return 0;
  std::cerr << "give --target=NAME, with the name of a folder in tests/fuzz/seeds\n";
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ChosenTarget()->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
