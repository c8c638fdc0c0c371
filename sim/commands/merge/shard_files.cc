#include "sim/commands/merge/shard_files.h"

#include <map>

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "sim/workload/cell_formats.h"

namespace arcsim::merge {
namespace {

ShardFile ReadShard(const std::string& path) {
  const Result<std::string> text = sim::DecodeText(ReadFile(path));
  Result<Json> json = text.ok() ? ParseJson(*text) : Result<Json>(Status::Error("it is not text"));
  if (!json.ok())
    throw InputError({path}, "is not JSON, or is cut short: " + json.status().message());
  if (!Has(*json, "shard"))
    throw InputError({path}, "is not a shard; write one with --shard K/N and --json");
  try {
    return {path, reports::Shard::FromJson(At(*json, "shard")), *std::move(json)};
  } catch (const InputError&) {
    throw InputError({path}, "has no valid `index` and `count` under `shard`");
  }
}

void RequireSameWork(const ShardFile& first, const ShardFile& other) {
  const auto differs = [&](const std::string& how) {
    return InputError({other.path}, fmt::format("does not belong with {}: {}", first.path, how));
  };
  if (other.shard.command != first.shard.command)
    throw differs(fmt::format("it is of `{}`, not `{}`", other.shard.command, first.shard.command));
  if (other.shard.count != first.shard.count)
    throw differs(
        fmt::format("it is one of {} shards, not {}", other.shard.count, first.shard.count));
  if (other.shard.work != first.shard.work)
    throw differs("it had other files, other flags or another version of arcsim");
}

}  // namespace

std::vector<ShardFile> ReadShards(const Strings& paths) {
  std::map<std::size_t, ShardFile> by_index;
  for (const std::string& path : paths) {
    ShardFile file = ReadShard(path);
    if (!by_index.empty()) RequireSameWork(by_index.begin()->second, file);
    if (const auto same = by_index.find(file.shard.index); same != by_index.end()) {
      throw InputError({path}, fmt::format("repeats shard {}, which is also in {}",
                                           file.shard.ToString(), same->second.path));
    }
    by_index.emplace(file.shard.index, std::move(file));
  }
  const std::size_t count = by_index.begin()->second.shard.count;
  std::vector<ShardFile> files;
  Strings missing;
  for (std::size_t index = 1; index <= count; ++index) {
    if (auto file = by_index.extract(index)) {
      files.push_back(std::move(file.mapped()));
    } else {
      missing.push_back(fmt::format("{}/{}", index, count));
    }
  }
  if (!missing.empty()) throw InputError("these shards are missing: " + Join(missing, ", "));
  return files;
}

}  // namespace arcsim::merge
