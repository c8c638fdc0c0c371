#include "sim/commands/common/shard_flag.h"

#include <filesystem>
#include <set>

#include "core/base/encoding.h"
#include "core/base/files.h"

namespace arcsim::cli {

Option ShardFlag::AsOption() {
  return {"--shard", "K/N", "Do only part K of N; `arcsim merge` joins the parts' --json files",
          &text};
}

std::optional<reports::Shard> ShardFlag::Read(const std::string& command, const Json& work,
                                              const Strings& inputs) const {
  if (text.empty()) return std::nullopt;
  reports::Shard shard = reports::Shard::Parse(text);
  shard.command = command;
  // Machines may keep the same files under different paths, so only their content counts.
  std::set<std::string> contents;
  for (const std::string& input : inputs) {
    std::error_code unknown;
    if (std::filesystem::is_regular_file(input, unknown))
      contents.insert(Sha256Hex(ReadFile(input)));
  }
  shard.work = Sha256Hex(Dump({{"arcsim", ARCSIM_VERSION},
                               {"work", work},
                               {"inputs", Strings(contents.begin(), contents.end())}}));
  return shard;
}

}  // namespace arcsim::cli
