#include "sim/commands/diagnose/anonymiser.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::diagnose {
namespace {

constexpr const char* kReplacedValue = "replaced";

// Groups: the scheme, the host, and the path.
const RE2& ConfigUrlParts() {
  static const RE2 parts(R"((\w+://)?(?:[^/@]*@)?([^/:]*)(.*))");
  return parts;
}

// A repository called `runner` says nothing of its owner, and the word is all over a scenario.
bool IsEverydayWord(const std::string& name) {
  return IsOneOf(name, {"actions", "arc", "bin", "controller", "default", "dind", "docker",
                        "enterprises", "github", "home", "k8s", "kubernetes", "latest", "linux",
                        "listener", "run", "runner", "runners", "work"});
}

bool SuggestsCredential(std::string_view name) {
  static const RE2 words("(?i)token|pass|pwd|secret|key|auth|credential|login");
  return RE2::PartialMatch(name, words);
}

// A variable of any name can hold a credential, so only those that a run may depend on keep their
// values, and those that are too plain to be one.
bool IsHarmlessVariable(const std::string& name, const std::string& value) {
  static const RE2 read_by_runner(
      R"((?i)(?:ACTIONS_|RUNNER_|DOCKER_(?:HOST|GROUP)|NODE_EXTRA).*|(?:HTTPS?|NO)_PROXY)");
  static const RE2 plain(R"(|\d{1,5}|[a-z]{1,10}|(?:/[\w.-]{1,24})+/?)");
  return !SuggestsCredential(name) &&
         (RE2::FullMatch(name, read_by_runner) || RE2::FullMatch(value, plain));
}

void ReplaceCredentialsInCommand(Json& words) {
  static const RE2 assigned(
      R"re((?i)((?:(?:token|passw(?:or)?d|secret|key)["']?\s*[=:]|--[\w-]*(?:token|password|secret|key)\s|)re"
      R"re(\blogin\b.*\s-p\s|bearer\s|basic\s|\s-u\s+[\w.-]+:)\s*["']?)[^\s"'$][^\s"']*)re");
  static const RE2 flag("(?i)--[\\w-]*(?:token|password|secret|key)");
  bool follows_flag = false;
  for (Json& word : words) {
    std::string text = follows_flag ? kReplacedValue : AsText(word);
    RE2::GlobalReplace(&text, assigned, std::string("\\1") + kReplacedValue);
    follows_flag = RE2::FullMatch(text, flag);
    if (word.is_string()) word = text;
  }
}

}  // namespace

Anonymiser::Anonymiser(const Strings& config_urls) {
  for (const std::string& url : config_urls) {
    std::string host;
    std::string path;
    RE2::FullMatch(url, ConfigUrlParts(), nullptr, &host, &path);
    if (!IsOneOf(Lower(host), {"github.com", "www.github.com"})) {
      Add(host, "github.example", true);
      // A registry or a proxy is likely to be in the same domain.
      if (std::ranges::count(host, '.') > 1 && !host.ends_with(".ghe.com") &&
          !ParseInt(host.substr(host.rfind('.') + 1)))
        Add(host.substr(host.find('.') + 1), "domain.example", true);
    }
    Strings names = Split(Trim(path.substr(std::min(path.find('/'), path.size())), "/"), '/');
    const bool is_enterprise = !names.empty() && EqualIgnoringCase(names.front(), "enterprises");
    if (is_enterprise) names.erase(names.begin());
    for (std::size_t i = 0; i < names.size(); ++i) {
      // Repositories have names such as `test`, which are inside many words.
      Add(names[i],
          i > 0           ? "repo"
          : is_enterprise ? "enterprise"
                          : "org",
          i == 0 && names[i].size() > 3);
    }
  }
}

void Anonymiser::Add(const std::string& name, std::string_view role, bool inside_words) {
  const std::string lower = Lower(name);
  if (name.empty() || replacements_.contains(lower)) return;
  const auto earlier = std::ranges::count_if(
      replacements_, [&](const auto& entry) { return entry.second.starts_with(role); });
  const std::string& replacement = replacements_[lower] = fmt::format("{}{}", role, earlier + 1);
  if (IsEverydayWord(lower)) return;
  // my-org is also written my_org and myorg.
  Strings words = Split(ReplaceAll(ReplaceAll(lower, "_", "-"), ".", "-"), '-');
  for (std::string& word : words) word = RE2::QuoteMeta(word);
  const std::string pattern =
      fmt::format(fmt::runtime(inside_words ? "(?i)(){}()" : "(?i)(^|[^a-z0-9]){}($|[^a-z0-9])"),
                  Join(words, "[-_.]?"));
  names_.emplace(name.size(), Name{std::make_unique<RE2>(pattern), replacement});
}

std::string Anonymiser::ReplaceNames(std::string text) const {
  // What Kubernetes and ARC go by must stay, even for a repository called `app`.
  static const RE2 fixed(
      R"(^(ACTIONS_RUNNER_[A-Z_]+|DOCKER_HOST$|kubernetes\.io/(?:os|arch|hostname)$|)"
      R"((?:[\w-]+\.)?(?:kubernetes|k8s)\.io/|ghcr\.io/actions/.*|/home/runner/))");
  std::string kept;
  if (RE2::PartialMatch(text, fixed, &kept)) text.erase(0, kept.size());
  // A marker keeps one name from being found in the replacement of another.
  const auto marker = [](std::size_t index) {
    return "\x01" + std::string(index + 1, '\x02') + "\x01";
  };
  std::size_t index = 0;
  for (const auto& [length, name] : names_) {
    // A match takes the character after it, which may be the one before the next.
    while (RE2::GlobalReplace(&text, *name.pattern, "\\1" + marker(index) + "\\2") > 0) continue;
    ++index;
  }
  index = 0;
  for (const auto& [length, name] : names_)
    text = ReplaceAll(text, marker(index++), name.replacement);
  return kept + text;
}

std::string Anonymiser::ReplaceConfigUrl(const std::string& url) const {
  std::string scheme;
  std::string host;
  std::string path;
  RE2::FullMatch(url, ConfigUrlParts(), &scheme, &host, &path);
  Strings parts = Split(path, '/');
  const auto replaced = [&](const std::string& name) {
    const std::string& replacement = Lookup(replacements_, Lower(name));
    return replacement.empty() ? name : replacement;
  };
  for (std::string& part : parts) part = replaced(part);
  return scheme + replaced(host) + Join(parts, "/");
}

Json Anonymiser::Apply(Json value) const {
  if (value.is_string()) return ReplaceNames(AsText(value));
  if (value.is_array()) {
    for (Json& item : value) item = Apply(std::move(item));
  }
  if (!value.is_object()) return value;
  Json result = Json::object();
  for (auto& [key, member] : value.MutableEntries()) {
    if (IsOneOf(key, {"args", "command"})) ReplaceCredentialsInCommand(member);
    if (IsOneOf(key, {"env", "httpHeaders"})) {
      for (Json& variable : member) {
        if (Has(variable, "value") &&
            !IsHarmlessVariable(Text(variable, "name"), Text(variable, "value")))
          variable["value"] = kReplacedValue;
      }
    }
    if (key == "githubConfigUrl") {
      result[key] = ReplaceConfigUrl(AsText(member));
    } else if (IsOneOf(key, {"apiVersion", "kind", "chart", "type", "effect", "operator",
                             "fieldPath"})) {
      result[key] = member;
    } else if (IsOneOf(key, {"labels", "annotations", "nodeSelector", "matchLabels", "resources",
                             "limits", "requests", "hard"}) &&
               member.is_object()) {
      // These are the maps whose keys a user chooses.
      result[key] = Json::object();
      for (const auto& [name, text] : AsEntries(member)) {
        const bool is_secret = key == "annotations" && SuggestsCredential(name);
        result[key][ReplaceNames(std::string(name))] =
            is_secret ? Json(kReplacedValue) : At(Apply(Json::object({{name, text}})), name);
      }
    } else {
      result[key] = Apply(std::move(member));
    }
  }
  return result;
}

}  // namespace arcsim::diagnose
