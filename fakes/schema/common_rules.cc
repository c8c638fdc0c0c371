#include "fakes/schema/common_rules.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/addresses.h"

namespace arcsim::schema {
namespace {

constexpr std::size_t kMaxAnnotationBytes = std::size_t{256} << 10;

std::optional<std::int64_t> ParsePercent(std::string_view text) {
  if (!text.ends_with('%') || text.find_first_not_of("0123456789") != text.size() - 1) {
    return std::nullopt;
  }
  return ParseInt(text.substr(0, text.size() - 1));
}

}  // namespace

Strings CheckNoBacksteps(std::string_view path) {
  if (!Contains(path, "..") || !Contains(fmt::format("/{}/", path), "/../")) return {};
  return {"must not contain '..'"};
}

Strings CheckRelativePath(std::string_view path) {
  Strings problems = CheckNoBacksteps(path);
  if (path.starts_with('/')) problems.insert(problems.begin(), "must be a relative path");
  return problems;
}

std::string MaskTrailingDash(std::string_view prefix) {
  // The server drops the character before the dash as well.
  if (prefix.size() < 2 || !prefix.ends_with('-')) return std::string(prefix);
  return std::string(prefix.substr(0, prefix.size() - 2)) + "a";
}

Strings CheckSubdomainPrefix(std::string_view text) {
  return kube::CheckDnsSubdomain(MaskTrailingDash(text));
}

Strings CheckKindName(std::string_view text) {
  const Strings problems = kube::CheckDns1035Label(Lower(text));
  if (problems.empty()) return {};
  return {"may have mixed case, but should otherwise match: " + Join(problems, ",")};
}

void CheckPortNumber(Field port) { port.CheckBetween(1, 65535); }

void CheckPortNumberOrName(Field port) {
  if (port.json().is_string()) {
    port.Check(kube::CheckPortName);
  } else {
    CheckPortNumber(port);
  }
}

void CheckProtocol(Field protocol) { protocol.RequireOneOf({"SCTP", "TCP", "UDP"}); }

void CheckLabels(Field labels) {
  for (const auto& [key, value] : AsEntries(labels.json())) {
    labels.Check(kube::CheckQualifiedName, key);
    labels.Check(kube::CheckLabelValue, AsText(value));
  }
}

void CheckAnnotations(Field annotations) {
  std::size_t bytes = 0;
  for (const auto& [key, value] : AsEntries(annotations.json())) {
    bytes += key.size() + AsText(value).size();
    if (kube::CheckQualifiedName(key).empty()) continue;
    for (const std::string& problem : kube::CheckQualifiedName(Lower(key))) {
      annotations.Invalid(key, problem);
    }
  }
  if (bytes > kMaxAnnotationBytes) annotations.TooLong(kMaxAnnotationBytes);
}

bool CheckSetOperands(Field requirement) {
  const std::string& op = requirement["operator"].text();
  const Field values = requirement["values"];
  if (IsOneOf(op, {"In", "NotIn"})) {
    values.Require("must be specified when `operator` is 'In' or 'NotIn'");
    return true;
  }
  if (!IsOneOf(op, {"Exists", "DoesNotExist"})) return false;
  values.ForbidIfPresent("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  return true;
}

void CheckLabelSelector(Field selector) {
  if (!selector.present()) return;
  CheckLabels(selector["matchLabels"]);
  for (const Field requirement : selector["matchExpressions"].items()) {
    if (!CheckSetOperands(requirement)) {
      requirement["operator"].Invalid("not a valid selector operator");
    }
    requirement["key"].Check(kube::CheckQualifiedName);
    for (const Field value : requirement["values"].items()) value.Check(kube::CheckLabelValue);
  }
}

void CheckCountOrPercent(Field amount) {
  if (!amount.json().is_string()) {
    amount.CheckNotNegative();
  } else if (!ParsePercent(amount.text())) {
    amount.Invalid(
        "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or "
        "'93%', regex used for validation is '[0-9]+%')");
  }
}

void CheckAtMost100Percent(Field amount) {
  if (ParsePercent(amount.text()) > 100) amount.Invalid("must not be greater than 100%");
}

std::int64_t CountOrPercent(Field amount) {
  if (!amount.json().is_string()) return amount.integer();
  return ParsePercent(amount.text()).value_or(ParseInt(amount.text()).value_or(0));
}

void WarnOfUnusualIp(Field address) {
  const std::optional<IpAddress> ip = ParseIp(address.text());
  if (!ip || ip->canonical == address.text()) return;
  const std::string written = Quote(address.text());
  if (ip->is_v6) {
    address.Warn(fmt::format("IPv6 address {} should be in RFC 5952 canonical format ({})", written,
                             Quote(ip->canonical)));
  } else {
    address.Warn(
        fmt::format("non-standard IP address {} will be considered invalid in a future Kubernetes "
                    "release: use {}",
                    written, Quote(ip->canonical)));
  }
}

}  // namespace arcsim::schema
