#include "sim/scenario/credentials.h"

#include "controller/github/crypto.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kube/resource.h"
#include "core/types/three_way.h"
#include "sim/history/redact.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kReplaced = "replaced";

// It is fixed, so that runs repeat.
constexpr std::string_view kStandInAppKey = R"(-----BEGIN RSA PRIVATE KEY-----
MIIEpAIBAAKCAQEA1pParsVl33Y+0qXZcvBOJu0T3sJVwC3eRSqx1jtzXANjBJoR
gLLQPkJoU9odDsiCQwH8S2wzGG7RaN6XEoyHD3GoyQvQFDdwNpOv5t1WSkI2TOKV
g0Hy0ZEzuQa4bTRhtTRy1wys/xk4JA08Q1aQfJWTBUYb8n5UUjXDrnvCY/Hh2HRV
TgndxNd6pqPt2GKjN+r+cqlCbTDNwiIbOsRn9sPKodwwapp+BGWvTh0UmuNtU23i
APqv0rqO24BLzY0eSSrUhM6AOICMbUqg+K0N0zHtk7B+76qs3ak8DRFbCHKtKhPx
1yTXXW4/z5Jkv8WUk79yf+A/7h4Q+SA6G/U/9wIDAQABAoIBAAHIU81GNfgfr1zr
BYdToSqS1q9TcBH/y/3Xb62KbAn22JJX03TqOSOQ5UDJ9fj7voFtSy87zoTIM3uy
x5oX3StKNkuumGJhuHrdEXn/Sobw6iELo5A2mJL22HrWI2/jxHPzQsHHuq1JiRrg
KE8FMXZEOkWtLy5vbZhgRl6+kWBC0xOt7VP96x0VZs92bP9/TZoMaIi01JF1qHLc
s56NER9S5wSShBz6XxXSvViAf5Jes4RrNI46rmDCRcJISTdqpxm8aqsn74kigX28
AzESDKB68A0BuXQYISbyWBlAFbo6MIU42JdtcyBwTgre3clqW2X2RSAqliiUjob+
7x/VI/0CgYEA9IupDfID65wCnnL4QbCrvCp977Z0wCph495pTCi6T0Y/aoxzyJN2
PKdRypT6gmWfu6jsqZJRDokmcRRZGh3jOfN1p9sN9lkxtWkyADtT6+WFgmNOvQcJ
YXU55VXhDjDatxcjKsy9PtrVKMJORRNmHF9wKilaOf9h3i1judcpmvMCgYEA4KDZ
MLSCS7EiytmiYeNJVFx/IYZeJGlY1fKuTHCAPYx2xRRhvD0tivvBPPepG0LDhCwj
J1W5tNjfaa8ZN/lFYywg8XobOh6Tm2Km+4pJHzTWg9LEBqncNW/vHxtYqZcHlT3U
BCvU9RUw2XCuogkc4bSwDfBOwAs4uKc5sEM1P+0CgYAHETozgvkGCB4zQhNWoqpz
5654DQfWveLSWQ0l/E9WFyuiAqkd9NUH77X3atLKjfFN1RXx2J6rEt+fiP0COjbk
59pQnY4LvownOAEP7KcCPEHdgM03vUpSHLctn4u/gz3u6KZFiGE3vc9HPEZSzLq4
uzFcppFK98x2RU2Kg2NabQKBgQC3gG8tLKkscH59vCC9WtGyywVIO954XF8oGGJv
K5B3t2HnSek1v7yOx29rAN7y2C2ksfHd1lgo9uo8CcDOSyJ2C7y1yAyqBASNcZ/7
6VIm3iFH+0wMLYMpXFG51bsuf6TANIwZBD2qIS+Q0k63LD6d29/e4ytSE1i48FNe
POkpWQKBgQCSHOGGTzxOnb5VETHtxov4K1uE+bc1fTQD7uao8f98niGttKVIxXLo
ve5uNMm8S7YTIUVyU5o/WJO6VCFmfRk0fMZ9XCQDUJG2BZzuotgO2pmiXeEqzonI
0PZzlFEBX7MRO1h4/jn7F2ZXeulcNcjauuaO+iWDLcA+b92SfV/P3w==
-----END RSA PRIVATE KEY-----
)";

// What takes the place of the text under `key` in a Secret.
std::string ReplacementFor(const std::string& key, const std::string& text) {
  if (Trim(text).empty() || IsOneOf(key, {"github_app_id", "github_app_installation_id"}))
    return text;
  if (key == "github_app_private_key" || Contains(text, "PRIVATE KEY-----")) {
    return actions::SignAppJwt({.private_key = text}, Time()).ok() ? std::string(kStandInAppKey)
                                                                   : "replaced, and was not a key";
  }
  // The API server checks a registry's login, and the container hook its template.
  for (const char* ending : {"json", ".dockercfg", ".yaml", ".yml"}) {
    if (key.ends_with(ending)) return "{}";
  }
  // A line break makes a token unfit for a header.
  return std::string(kReplaced) + (Contains(text, "\n") ? "\n" : "");
}

void ReplaceEntries(Json& data, bool encoded) {
  if (!data.is_object()) return;
  for (auto& [key, value] : data.MutableEntries()) {
    if (!value.is_string()) continue;
    const std::optional<std::string> text =
        encoded ? DecodeBase64(ReplaceAll(AsText(value), "\n", "")) : AsText(value);
    if (!text) {
      value = "replaced, and was not base64";
    } else {
      value = encoded ? EncodeBase64(ReplacementFor(key, *text)) : ReplacementFor(key, *text);
    }
  }
}

// A misplaced or misspelt value holds a credential all the same.
bool NamesCredential(const std::string& key) {
  const std::string name = ReplaceAll(Lower(key), "_", "");
  return name.ends_with("token") || name.ends_with("password") || name.ends_with("privatekey");
}

// Redact knows of passwords in URLs and of variables, but its brackets would spoil a URL.
Json RedactPlainly(Json value) {
  value = Redact(std::move(value));
  const auto plain = [](Json& text) {
    if (text.is_string()) text = ReplaceAll(AsText(text), kRedacted, kReplaced);
  };
  plain(value);
  if (value.is_object()) std::ranges::for_each(value, plain);
  return value;
}

}  // namespace

std::string_view StandInAppKey() { return kStandInAppKey; }

Json ReplaceCredentials(Json value) {
  if (value.is_string()) {
    return Contains(AsText(value), "PRIVATE KEY-----") ? Json(ReplacementFor("", AsText(value)))
                                                       : RedactPlainly(std::move(value));
  }
  if (value.is_array()) {
    for (Json& item : value) item = ReplaceCredentials(std::move(item));
  }
  if (!value.is_object()) return value;
  const std::string kind = Text(value, "kind");
  if (kind == kube::kCustomResourceDefinitions.kind) return value;
  if (Has(value, "name") && At(value, "value").is_string()) value = RedactPlainly(std::move(value));
  value.erase(std::string(types::kLastAppliedAnnotation));
  for (auto& [key, member] : value.MutableEntries()) {
    if (kind == kube::kSecrets.kind && IsOneOf(key, {"data", "stringData"})) {
      ReplaceEntries(member, key == "data");
    } else if (key == "githubConfigSecret" && member.is_object()) {
      ReplaceEntries(member, false);
    } else if (member.is_string() && NamesCredential(key)) {
      member = ReplacementFor(key, AsText(member));
    } else {
      member = ReplaceCredentials(std::move(member));
    }
  }
  return value;
}

}  // namespace arcsim::sim
