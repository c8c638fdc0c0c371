#include "sim/history/redact.h"

#include <gtest/gtest.h>

namespace arcsim::sim {
namespace {

TEST(RedactTest, HidesCredentialsWithinText) {
  const StringMap cases = {
      {"https://me:a/b@host/x", "https://me:[redacted]@host/x"},
      {"https://0123456789abcdef01@github.com/a", "https://[redacted]@github.com/a"},
      {"me:secret@proxy:3128", "me:[redacted]@proxy:3128"},
      {R"(secrets "ghp_0123456789abc" not found)", R"(secrets "ghp_[redacted]" not found)"},
      {"\"Name\": \"NPM_TOKEN\",\n-  \"Value\": \"a\",\n+  \"Value\": \"b\",",
       "\"Name\": \"NPM_TOKEN\",\n-  \"Value\": \"[redacted]\",\n+  \"Value\": \"[redacted]\","}};
  for (const auto& [text, redacted] : cases) EXPECT_EQ(RedactText(text), redacted);
}

TEST(RedactTest, LeavesOrdinaryTextAlone) {
  for (const char* text : {"ssh://git@github.com/a", "https://host:8443/ci.yml@main",
                           "runner:2.1@sha256:0a1b", R"("Name": "HOME", "Value": "/root")"}) {
    EXPECT_EQ(RedactText(text), text);
  }
}

}  // namespace
}  // namespace arcsim::sim
