#include "reports/installs.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/counted.h"
#include "reports/escape.h"

namespace arcsim::reports {

Json ToJson(const std::vector<FoundInstall>& installs) {
  Json list = Json::array();
  for (const FoundInstall& install : installs) {
    list.push_back({{"chart", install.chart},
                    {"namespace", install.ns},
                    {"name", install.name},
                    {"version", install.version},
                    {"versionAssumed", !install.version_assumed.empty()},
                    {"form", install.form},
                    {"files", install.files}});
  }
  return list;
}

std::string ShowInstalls(const InstallList& list) {
  constexpr std::size_t kMostNamed = 3;
  std::string text = list.installs.empty() ? "" : "Installs:\n";
  for (const FoundInstall& install : list.installs) {
    const std::string assumed =
        install.version_assumed.empty() ? "" : " (assumed: " + install.version_assumed + ")";
    const std::string source = install.form.empty()
                                   ? "not in the files: arcsim's own, with default values"
                                   : install.form + ": " + Join(install.files, ", ");
    text += fmt::format("  {}\n      {}\n",
                        Printable(fmt::format("{} {}/{} {}{}", install.chart, install.ns,
                                              install.name, install.version, assumed)),
                        Printable(source));
  }
  const std::size_t skipped = list.skipped_files.size();
  if (skipped == 0) return text;
  return text +
         fmt::format("{} skipped, with nothing of ARC's{}\n", Counted(skipped, "file"),
                     skipped > kMostNamed ? "" : ": " + Printable(Join(list.skipped_files, ", ")));
}

std::string NameInstalls(const std::vector<FoundInstall>& installs) {
  Strings names;
  for (const FoundInstall& install : installs) {
    names.push_back(fmt::format("{}/{}{}", install.ns, install.name,
                                install.files.empty() ? "" : " (" + install.files.back() + ")"));
  }
  return "this cluster has " + Join(names, ", ");
}

}  // namespace arcsim::reports
