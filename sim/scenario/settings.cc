#include "sim/scenario/settings.h"

#include <limits>

#include <fmt/format.h>

#include "controller/releases/all_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "core/net/url.h"
#include "sim/scenario/cluster_settings.h"
#include "sim/scenario/timing_fields.h"

namespace arcsim::sim {
namespace {

// Reads each entry of a map into the field that `table` names for its key.
template <class Struct, class Field>
void ReadFields(const Node& node, Struct& into,
                const std::vector<std::pair<std::string, Field Struct::*>>& table,
                Field (Node::*read)() const, Strings other_keys = {}) {
  for (const auto& [key, field] : table) other_keys.push_back(key);
  node.AllowOnly(other_keys);
  for (const auto& [key, field] : table) {
    if (const auto entry = node.Find(key)) into.*field = (*entry.*read)();
  }
}

void ReadTimings(const Node& node, Timings& timings) {
  ReadFields<Timings, Delay>(node, timings, TimingFields(), &Node::ToDelay);
}

void ReadThresholds(const Node& node, Thresholds& thresholds) {
  ReadFields<Thresholds, Duration>(node, thresholds,
                                   {{"stuckFinalizer", &Thresholds::stuck_finalizer},
                                    {"jobWaiting", &Thresholds::job_waiting},
                                    {"deadSlot", &Thresholds::dead_slot},
                                    {"leakedRegistration", &Thresholds::leaked_registration},
                                    {"restartWindow", &Thresholds::restart_window}},
                                   &Node::ToDuration, {"restarts"});
  if (const auto restarts = node.Find("restarts")) {
    thresholds.restarts = static_cast<int>(restarts->ToInt(1, 10'000));
  }
}

void ReadGitHub(const Node& node, github::Parameters& parameters) {
  for (const Node& entry : node.Entries()) {
    const Status set = github::SetParameter(parameters, entry.key(), entry.json());
    if (!set.ok()) entry.Fail(set.message());
  }
}

void ReadTraits(const Node& node, releases::Overrides& traits) {
  node.AllowOnly(releases::TraitNames());
  for (const Node& entry : node.Entries()) traits[entry.key()] = entry.ToFlag();
}

void ReadNetwork(const Node& node, Egress& egress) {
  node.AllowOnly({"proxy", "privateCA"});
  if (const auto proxy = node.Find("proxy")) {
    egress.proxy = proxy->ToText();
    const std::optional<Url> url = ParseUrl(egress.proxy);
    if (!url || url->host.empty()) proxy->FailAsNot("a URL such as http://proxy.example.com:3128");
  }
  if (const auto ca = node.Find("privateCA")) {
    egress.private_ca = ca->ToText();
    if (!Contains(egress.private_ca, "-----BEGIN CERTIFICATE-----"))
      ca->FailAsNot("a PEM certificate");
  }
}

}  // namespace

const Strings& Settings::Keys() {
  static const Strings keys = {"name",   "description", "links",      "tags",   "format",
                               "seed",   "arc",         "set",        "traits", "cluster",
                               "github", "timings",     "thresholds", "network"};
  return keys;
}

std::optional<std::int64_t> Settings::ReadFormat(const Node& node) {
  const std::optional<Node> format = node.Find("format");
  if (!format) return std::nullopt;
  const std::int64_t number = format->ToInt(1, std::numeric_limits<int>::max());
  if (number <= kLatestFormat) return number;
  format->Fail(
      fmt::format("this arcsim reads formats up to {}; the file needs a newer one", kLatestFormat));
}

std::string Settings::ReadArcVersion(const Node& node) {
  // YAML reads 0.10 as the number 0.1, which would name another folder.
  if (node.json().is_number_float()) node.Fail("this version reads as a number; put it in quotes");
  return releases::ResolveLatest(node.ToText());
}

void Settings::RequirePlayable(const std::string& version, const Location& location) const {
  if (!any_version && !releases::IsModelled(version))
    throw releases::UnknownRelease(location, version);
}

void Settings::Read(const Node& node) {
  for (const Node& entry : node.Entries()) {
    const std::string& key = entry.key();
    if (key == "name") name = entry.ToText();
    if (key == "description") description = entry.ToText();
    if (key == "links") links = entry.ToTexts();
    if (key == "tags") tags = entry.ToTexts();
    if (key == "seed") world.seed = entry.ToInt(0, std::numeric_limits<std::int64_t>::max());
    if (key == "arc") {
      arc = ReadArcVersion(entry);
      arc_location = entry.location();
    }
    if (key == "traits") ReadTraits(entry, world.traits);
    if (key == "cluster") ReadCluster(entry, world);
    if (key == "github") ReadGitHub(entry, world.github);
    if (key == "network") ReadNetwork(entry, world.egress);
    if (key == "timings") ReadTimings(entry, world.timings);
    if (key == "thresholds") ReadThresholds(entry, thresholds);
    if (key != "set") continue;
    for (const Node& value : entry.Entries()) {
      overrides.push_back(ValueOverride::Parse(value.key(), value.json(), value.location()));
    }
  }
}

}  // namespace arcsim::sim
