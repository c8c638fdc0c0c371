#include "sim/setup/forms/terraform.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {
namespace {

// This is no parser of HCL. It relies on the layout that `terraform fmt` gives, and refuses a
// release in which it finds anything that it does not know.
struct HelmReleaseBlock {
  // A string's content, or any other expression as a placeholder.
  std::string Attribute(std::string_view name, const StringMap& variables) const {
    const RE2 pattern(fmt::format(
        R"re((?m)^\s{{1,4}}{}\s*=\s*(?:"([^\n]*?)"|([^\s#]+))\s*(?:#.*|//.*)?$)re", name));
    std::string literal;
    std::string expression;
    RE2::PartialMatch(text, pattern, &literal, &expression);
    return ScalarText(
        SubstituteVariables(expression.empty() ? literal : "${" + expression + "}", variables));
  }

  // Without its comment lines.
  std::string text;
  int line = 0;
};

std::vector<HelmReleaseBlock> HelmReleaseBlocks(const std::string& text) {
  static const RE2 start(R"(^resource\s+"?helm_release"?\s)");
  std::vector<HelmReleaseBlock> blocks;
  bool is_inside = false;
  bool is_commented_out = false;
  int number = 0;
  for (const std::string& line : Split(ReplaceAll(text, "\r", ""), '\n')) {
    ++number;
    const std::string_view trimmed = Trim(line);
    is_commented_out |= trimmed.starts_with("/*");
    if (!is_commented_out && !trimmed.starts_with('#') && !trimmed.starts_with("//")) {
      if (RE2::PartialMatch(line, start)) {
        blocks.push_back({.line = number});
        is_inside = true;
      }
      if (is_inside) blocks.back().text += line + '\n';
      is_inside &= !line.starts_with('}');
    }
    is_commented_out &= !trimmed.ends_with("*/");
  }
  return blocks;
}

// The items of the list that `values` is set to. Any other expression is one item.
Strings ValuesExpressionsOf(const HelmReleaseBlock& block) {
  static const RE2 start(R"((?m)^\s{1,4}values\s*=\s*)");
  re2::StringPiece rest = block.text;
  if (!RE2::FindAndConsume(&rest, start)) return {};
  if (!rest.starts_with("[")) return {std::string(rest)};
  Strings items(1);
  int depth = 0;
  for (const char c : std::string_view(rest.data() + 1, rest.size() - 1)) {
    depth +=
        static_cast<int>(Contains("[({", {&c, 1})) - static_cast<int>(Contains("])}", {&c, 1}));
    if (depth < 0) break;
    if (depth == 0 && c == ',') {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  std::erase_if(items, [](const std::string& item) { return Trim(item).empty(); });
  return items;
}

// The path that the expression reads, if it is one call of file() or templatefile(), or "".
std::string FileReadBy(const std::string& expression) {
  static const RE2 call(
      R"re(^\s*(?:"\$\{)?(?:template)?file\(\s*"(?:\$\{path\.\w+\}/)?([^"]*)")re");
  std::string path;
  RE2::PartialMatch(expression, call, &path);
  return path;
}

// Credentials get a stand-in wherever they come from, so setting only those hides nothing.
bool SetsValuesInHcl(const HelmReleaseBlock& block) {
  static const RE2 computed(
      R"((?m)postrender|dynamic\s+"set|^\s*(for_each\s*=|set(_\w+)?\s*=\s*[^\s\[]))");
  static const RE2 first_set(R"((?m)^\s*set(?:_sensitive|_list|_wo)?\s*[={])");
  static const RE2 set_name(R"re(\bname\s*=\s*("[^"]*"|\S+))re");
  if (RE2::PartialMatch(block.text, computed)) return true;
  re2::StringPiece rest = block.text;
  if (!RE2::FindAndConsume(&rest, first_set)) return false;
  for (std::string name; RE2::FindAndConsume(&rest, set_name, &name);) {
    if (!name.starts_with("\"githubConfigSecret.")) return true;
  }
  return false;
}

void ReadTerraformRelease(Reading& reading, const HelmReleaseBlock& block, const Node& place,
                          Install install) {
  Strings paths;
  std::ranges::transform(ValuesExpressionsOf(block), std::back_inserter(paths), FileReadBy);
  const auto is_missing = [&](const std::string& path) {
    return !IsFile(reading.files.Beside(place, path));
  };
  if (SetsValuesInHcl(block) || std::ranges::any_of(paths, is_missing)) {
    // Its files are only a part of its values, so they must not pass as all of them.
    for (const std::string& path : paths) {
      if (!is_missing(path)) reading.files.Get(reading.files.Beside(place, path)).is_used = true;
    }
    place.Fail(
        "this Terraform helm_release has values that are written in HCL, which only "
        "Terraform can evaluate; check what `helm get values NAME -n NAMESPACE -o yaml` "
        "prints, or the `values` and `set` in `terraform show -json` as a values file");
  }
  install.name = block.Attribute("name", reading.variables);
  install.ns = block.Attribute("namespace", reading.variables);
  install.version = block.Attribute("version", reading.variables);
  if (install.version.empty()) install.version = "*";
  // A variable's stand-in is not the real name, so nothing can be expected to match it.
  install.name_assumed = HasPlaceholder(install.name) || HasPlaceholder(install.ns);
  for (const std::string& path : paths)
    reading.AddValuesFile(install, reading.files.Beside(place, path), place);
  reading.AddInstall(std::move(install));
}

}  // namespace

bool IsTerraformFile(const Path& path) {
  return path.extension() == ".tf" || path.extension() == ".tofu";
}

bool ReadTerraform(Reading& reading, const SourceFile& file, const Origin& origin) {
  bool found = false;
  for (const HelmReleaseBlock& block : HelmReleaseBlocks(file.text)) {
    const std::optional<charts::Chart> chart =
        ChartNamedBy(block.Attribute("chart", reading.variables));
    const Node place = NodeOf({}, {file.path, block.line});
    const bool may_be_arc = HasPlaceholder(block.Attribute("chart", reading.variables)) &&
                            (MentionsArc(std::string_view(block.text)) ||
                             Contains(block.text, "actions-runner-controller-charts"));
    if (!chart && may_be_arc) {
      reading.AddError(
          InputError(place.location(),
                     "the chart of this Terraform helm_release is an expression; give it "
                     "with --var, or check what `helm get values` prints"));
    }
    found |= chart || may_be_arc;
    if (!chart) continue;
    const Install install = Install::DeclaredBy(place, "Terraform helm_release", *chart, origin);
    reading.Try([&] {
      if (chart == charts::Chart::kLegacy) reading.AddInstall(install);
      ReadTerraformRelease(reading, block, place, install);
    });
  }
  return found;
}

}  // namespace arcsim::setup
