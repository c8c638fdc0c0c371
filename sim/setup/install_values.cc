#include "sim/setup/install_values.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/history/redact.h"
#include "sim/setup/credentials.h"
#include "sim/setup/forms/secrets.h"

namespace arcsim::setup {
namespace {

// Helm refuses a scale set with no URL. Where a person runs it, --set may give one.
void RequireUrl(Reading& reading, Install& install) {
  if (!Text(install.values, "githubConfigUrl").empty()) return;
  const bool is_blank = install.values.contains("githubConfigUrl");
  const bool is_named = reading.files.Get(install.location.file).is_named;
  if (!install.is_installed_by_hand || (is_blank && is_named)) {
    install.values["githubConfigUrl"] = "";
    return;
  }
  install.values.erase("githubConfigUrl");
  reading.AddNote(fmt::format("{}: no file gives githubConfigUrl, so it gets a stand-in",
                              install.location.file));
}

}  // namespace

void PrepareValues(Reading& reading, Install& install) {
  for (const std::string& file : install.files)
    reading.WarnOfTypingMistakes(reading.files.Get(file));
  Json& values = install.values;
  values = SubstituteVariables(WithVariablesForEncrypted(std::move(values)), reading.variables);
  const bool has_variable_credentials = HasPlaceholder(Dump(At(values, "githubConfigSecret")));
  const bool has_variable_account = HasPlaceholder(Dump(At(values, "controllerServiceAccount")));
  UnknownVariables unknown;
  StandInForVariables(values, unknown);
  // A stand-in would name no account, so the controller's own is used.
  if (has_variable_account) {
    values.erase("controllerServiceAccount");
    install.looks_up = true;
  }
  for (std::string* name : {&install.name, &install.ns}) {
    *name = ScalarText(SubstituteVariables(*name, reading.variables));
    install.name_assumed |= HasPlaceholder(*name);
    *name = StandInForName(*name, unknown);
  }
  NoteUnknownVariables(reading, install.location.file, unknown);
  if (install.is_controller()) return;
  RequireUrl(reading, install);
  if (const std::string& name = Text(values, "githubConfigSecret"); sim::RedactText(name) != name) {
    throw InputError(
        install.LocationOf("githubConfigSecret"),
        "githubConfigSecret is a token, where the chart takes the name of a Secret; write "
        "githubConfigSecret: {github_token: ...}");
  }
  if (At(values, "githubConfigSecret").is_object()) {
    StandInForCredentials(reading, values["githubConfigSecret"], has_variable_credentials,
                          install.LocationOf("githubConfigSecret"));
  }
}

void NoteUnknownVariables(Reading& reading, const std::string& file,
                          const UnknownVariables& unknown) {
  const auto note = [&](const std::set<std::string>& names, std::string_view outcome) {
    if (names.empty()) return;
    reading.AddNote(fmt::format("{}: no value is known for {}, so {}; --var NAME=VALUE gives one",
                                file, Join({names.begin(), names.end()}, ", "), outcome));
  };
  note(unknown.stood_in, "a stand-in is used");
  note(unknown.left_out, "that key is left out");
}

void StandInForCredentials(Reading& reading, Json& credentials, bool are_variables,
                           const Location& location) {
  const Strings replaced = ReplacePlaceholderCredentials(credentials);
  if (replaced.empty() || are_variables) return;
  reading.AddWarning(location, fmt::format("what is written for {} is no real credential, so a "
                                           "stand-in is used",
                                           Join(replaced, ", ")));
}

}  // namespace arcsim::setup
