#pragma once

#include <map>
#include <memory>
#include <string>

#include <re2/re2.h>

#include "core/base/json.h"

namespace arcsim::diagnose {

// Takes out of a scenario's steps what says whose cluster it was, and what could be a credential
// that sim::ReplaceCredentials does not know for one. A name has the same replacement everywhere,
// so that selectors and references still match.
class Anonymiser {
 public:
  // It looks for the server, enterprise, organisation and repository that these URLs name.
  explicit Anonymiser(const Strings& config_urls);

  Json Apply(Json value) const;

 private:
  struct Name {
    std::unique_ptr<RE2> pattern;
    std::string replacement;
  };

  void Add(const std::string& name, std::string_view role, bool inside_words);
  std::string ReplaceNames(std::string text) const;
  std::string ReplaceConfigUrl(const std::string& url) const;

  // By the name in lower case.
  StringMap replacements_;
  // The longest first, since one may hold another.
  std::multimap<std::size_t, Name, std::greater<>> names_;
};

}  // namespace arcsim::diagnose
