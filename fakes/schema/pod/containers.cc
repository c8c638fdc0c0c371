#include "fakes/schema/pod/containers.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/pod/environment.h"
#include "fakes/schema/pod/resources.h"
#include "fakes/schema/pod/security_context.h"

namespace arcsim::schema {
namespace {

void CheckContainerPorts(Field ports) {
  NameSet names;
  for (const Field port : ports.items()) {
    if (const Field name = port["name"]; !name.empty() && name.Check(kube::CheckPortName)) {
      name.CheckUnique(names);
    }
    if (const Field number = port["containerPort"]; number.integer() == 0) {
      number.Required();
    } else {
      CheckPortNumber(number);
    }
    if (const Field host = port["hostPort"]; host.present()) CheckPortNumber(host);
    CheckProtocol(port["protocol"]);
  }
}

void CheckHostPortsAreFree(Field ports, std::set<std::string>& taken) {
  for (const Field port : ports.items()) {
    const Field host = port["hostPort"];
    if (!host.present()) continue;
    const Json claim =
        fmt::format("{}/{}/{}", port["protocol"].text(), port["hostIP"].text(), host.integer());
    if (!taken.insert(AsText(claim)).second) host.With(claim).Duplicate();
  }
}

void CheckResizePolicy(Field policies, bool never_restarts) {
  NameSet seen;
  for (const Field policy : policies.items()) {
    policy.With(policy["resourceName"]).CheckUnique(seen);
    policies.With(policy["resourceName"]).RequireOneOf({"cpu", "memory"});
    const Field restart = policies.With(policy["restartPolicy"]);
    restart.RequireOneOf({"NotRequired", "RestartContainer"});
    if (never_restarts && restart.text() != "NotRequired") {
      restart.Invalid("must be 'NotRequired' when `restartPolicy` is 'Never'");
    }
  }
}

Strings CheckHeaderName(std::string_view name) {
  const auto allowed = [](unsigned char c) { return c == '-' || std::isalnum(c) != 0; };
  if (!name.empty() && std::ranges::all_of(name, allowed)) return {};
  return {
      "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', "
      "regex used for validation is '[-A-Za-z0-9]+')"};
}

void CheckAction(Field action, std::int64_t grace_seconds) {
  if (action.name() == "exec") {
    action["command"].Require();
  } else if (action.name() == "sleep") {
    const std::int64_t seconds = action["seconds"].integer();
    if (seconds >= 0 && seconds <= grace_seconds) return;
    action.Invalid(
        seconds,
        fmt::format("must be non-negative and less than terminationGracePeriodSeconds ({})",
                    grace_seconds));
  } else {
    CheckPortNumberOrName(action["port"]);
  }
  if (action.name() != "httpGet") return;
  action["scheme"].CheckOneOf({"HTTP", "HTTPS"});
  const Field headers = action["httpHeaders"];
  for (const Field header : headers.items()) headers.Check(CheckHeaderName, header["name"].text());
}

void CheckHandler(Field handler, std::int64_t grace_seconds) {
  bool found = false;
  for (const std::string_view kind : {"exec", "httpGet", "tcpSocket", "grpc", "sleep"}) {
    const Field action = handler[kind];
    if (!action.present()) continue;
    if (std::exchange(found, true)) {
      action.Forbidden("may not specify more than 1 handler type");
    } else {
      CheckAction(action, grace_seconds);
    }
  }
  if (!found) handler.Required("must specify a handler type");
}

void CheckProbe(Field probe) {
  CheckHandler(probe, 0);
  for (const std::string_view key : {"initialDelaySeconds", "timeoutSeconds", "periodSeconds",
                                     "successThreshold", "failureThreshold"}) {
    probe[key].CheckNotNegative();
  }
  const Field grace = probe["terminationGracePeriodSeconds"];
  if (grace.present() && grace.integer() <= 0) grace.Invalid("must be greater than 0");
  if (probe.name() == "readinessProbe") {
    if (grace.present()) grace.Invalid("must not be set for readinessProbes");
  } else if (const Field successes = probe["successThreshold"]; successes.integer() != 1) {
    successes.Invalid("must be 1");
  }
}

void CheckHooksAndProbes(Field container, const Json& spec) {
  const Field lifecycle = container["lifecycle"];
  for (const Field hook : {lifecycle["postStart"], lifecycle["preStop"]}) {
    if (hook.present()) CheckHandler(hook, Int(spec, "terminationGracePeriodSeconds"));
  }
  for (const std::string_view name : kProbes) {
    if (const Field probe = container[name]; probe.present()) CheckProbe(probe);
  }
}

void CheckAnyContainer(Field container, const Json& spec, const PodVolumes& volumes) {
  container["name"].RequireAndCheck(kube::CheckDnsLabel);
  container["image"].Require();
  container["terminationMessagePolicy"].RequireOneOf({"File", "FallbackToLogsOnError"});
  CheckContainerPorts(container["ports"]);
  CheckEnvironment(container);
  CheckVolumeUse(container, volumes);
  container["imagePullPolicy"].RequireOneOf({"Always", "IfNotPresent", "Never"});
  CheckContainerResources(container["resources"], spec);
  CheckResizePolicy(container["resizePolicy"], Text(spec, "restartPolicy") == "Never");
  CheckContainerSecurity(container["securityContext"], spec);
}

void CheckInitContainer(Field container, Field list, const Json& spec, NameSet& names) {
  const Field name = container["name"];
  if (!name.empty() || names.contains("")) name.CheckUnique(names);
  // Init containers run one by one, and the server looks at each as if it were the first.
  std::set<std::string> host_ports;
  CheckHostPortsAreFree(list.Item(0).With(container)["ports"], host_ports);
  if (IsSidecar(container.json())) {
    CheckHooksAndProbes(container, spec);
    return;
  }
  constexpr std::string_view kDetail =
      "may not be set for init containers without restartPolicy=Always";
  container["lifecycle"].ForbidIfPresent(kDetail);
  for (const std::string_view probe : kProbes) container[probe].ForbidIfPresent(kDetail);
}

}  // namespace

std::vector<Field> AllContainers(Field spec) {
  std::vector<Field> all;
  for (const std::string_view list : kContainerLists) {
    std::ranges::copy(spec[list].items(), std::back_inserter(all));
  }
  return all;
}

void CheckImageIsTrimmed(Field container) {
  if (const Field image = container["image"]; Trim(image.text()) != image.text()) {
    image.Invalid("must not have leading or trailing whitespace");
  }
}

void CheckContainers(Field spec, const PodVolumes& volumes) {
  NameSet names;
  spec["containers"].Require();
  const std::vector<Field> containers = spec["containers"].items();
  for (const Field container : containers) {
    CheckAnyContainer(container, spec.json(), volumes);
    container["name"].CheckUnique(names);
    CheckHooksAndProbes(container, spec.json());
  }
  std::set<std::string> host_ports;
  for (const Field container : containers) CheckHostPortsAreFree(container["ports"], host_ports);

  const Field init = spec["initContainers"];
  for (const Field container : init.items()) {
    CheckAnyContainer(container, spec.json(), volumes);
    CheckInitContainer(container, init, spec.json(), names);
  }
  for (const Field container : spec["ephemeralContainers"].items()) {
    CheckAnyContainer(container, spec.json(), volumes);
    container["name"].CheckUnique(names);
  }
}

}  // namespace arcsim::schema
