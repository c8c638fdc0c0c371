// Runs what the README and docs/ show, so that they cannot go stale.

#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

class ManualTest : public ProgramTest {
 protected:
  // Each fenced block in this language, with the page that it is on.
  static std::vector<std::pair<std::string, std::string>> Blocks(const std::string& language) {
    std::set<std::filesystem::path> pages = {"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator("docs")) {
      if (entry.path().extension() == ".md") pages.insert(entry);
    }
    const RE2 fence("(?s)```" + language + "\n(.*?)```");
    std::vector<std::pair<std::string, std::string>> blocks;
    for (const std::filesystem::path& page : pages) {
      const std::string text = ReadFile(page);
      re2::StringPiece rest = text;
      for (std::string block; RE2::FindAndConsume(&rest, fence, &block);)
        blocks.emplace_back(page, block);
    }
    return blocks;
  }
};

TEST_F(ManualTest, WholeScenariosEndAsTheirPageShowsAndFragmentsLint) {
  int whole = 0;
  for (const auto& [page, block] : Blocks("yaml")) {
    if (Contains(block, "runs-on:") || block.starts_with("apiVersion:")) continue;
    const bool is_whole = RE2::PartialMatch(block, "(?m)^steps:");
    const bool is_steps = Trim(block).starts_with("- ");
    Write("example.yaml", is_whole ? block : is_steps ? "steps:\n" + block : block + "steps: []\n");
    const Ran linted = Arcsim("lint example.yaml");
    EXPECT_EQ(linted.status, 0) << page << "\n" << linted.output;
    if (!is_whole || !Contains(block, "expect:")) continue;
    ++whole;
    // A page that shows a failing scenario also shows what was expected and found.
    for (const std::string& line : Split(Arcsim("run example.yaml").output, '\n')) {
      if (!Contains(line, "expected: ") && !Contains(line, "found: ") &&
          !Contains(line, " passed, "))
        continue;
      EXPECT_TRUE(line.ends_with(" 0 failed") || Contains(ReadFile(page), line))
          << page << ": " << line;
    }
  }
  EXPECT_GE(whole, 2);
}

TEST_F(ManualTest, CommandsUseFlagsThatExistAndThoseOnShippedFilesRun) {
  for (const char* shipped : {"scenarios", "bench"}) {
    std::filesystem::create_directory_symlink(std::filesystem::absolute(shipped), PathOf(shipped));
  }
  const RE2 command(R"((?m)^(?:build/)?arcsim (\w+)((?:\\\n|[^#&|>\n])*))");
  const RE2 flag("(--[a-z-]+)");
  const RE2 quick(
      R"((?:run|explore) (?:scenarios/\S+)(?: --(?:arc|runs|out|seed|html|json|variant) \S+)* *)");
  int ran = 0;
  for (const auto& [page, block] : Blocks("sh")) {
    re2::StringPiece rest = block;
    for (std::string name, arguments; RE2::FindAndConsume(&rest, command, &name, &arguments);) {
      const Ran help = Arcsim(name + " --help");
      EXPECT_EQ(help.status, 0) << page << ": " << name;
      // These two take ARC's own flags, which their help does not list.
      if (name == "controller" || name == "listener") continue;
      re2::StringPiece words = arguments;
      for (std::string used; RE2::FindAndConsume(&words, flag, &used);) {
        EXPECT_THAT(help.output, ::testing::HasSubstr(used + " ")) << page << ": " << name;
      }
      if (!RE2::FullMatch(name + arguments, quick)) continue;
      ++ran;
      EXPECT_LT(Arcsim(name + arguments).status, 2) << page << ": " << name << arguments;
    }
  }
  EXPECT_GE(ran, 3);
}

}  // namespace
}  // namespace arcsim::cli
