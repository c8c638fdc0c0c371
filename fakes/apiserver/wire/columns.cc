#include "fakes/apiserver/wire/columns.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/wire/json_path.h"

namespace arcsim::apiserver {
namespace {

using kube::Object;
using Columns = std::vector<Column>;

std::string HumanDuration(std::int64_t seconds) {
  const std::int64_t minutes = seconds / 60;
  const std::int64_t hours = minutes / 60;
  const std::int64_t days = hours / 24;
  const auto both = [](std::int64_t large, char unit, std::int64_t small, char small_unit) {
    return fmt::format("{}{}", large, unit) +
           (small == 0 ? "" : fmt::format("{}{}", small, small_unit));
  };
  if (seconds < -1) return "<invalid>";
  if (minutes < 2) return fmt::format("{}s", std::max<std::int64_t>(seconds, 0));
  if (hours < 3) return both(minutes, 'm', minutes < 10 ? seconds % 60 : 0, 's');
  if (days < 2) return both(hours, 'h', hours < 8 ? minutes % 60 : 0, 'm');
  if (days < 730) return both(days, 'd', days < 8 ? hours % 24 : 0, 'h');
  return both(days / 365, 'y', days < 2920 ? days % 365 : 0, 'd');
}

template <class Function>
Column Computed(std::string name, Function compute, int priority = 0, std::string type = "string") {
  return {std::move(name),
          [compute = std::move(compute)](const Object& object, Time /*now*/) -> Json {
            return compute(object);
          },
          priority, std::move(type)};
}

Column NumberColumn(std::string name, std::string path, std::string type = "integer") {
  const auto number = [path = std::move(path)](const Object& object) {
    return AsInt(FirstAtPath(object.json(), path));
  };
  return Computed(std::move(name), number, 0, std::move(type));
}

Column SizeColumn(std::string name, Strings fields) {
  return Computed(std::move(name), [fields = std::move(fields)](const Object& object) {
    std::size_t size = 0;
    for (const std::string& field : fields) size += At(object.json(), field).size();
    return size;
  });
}

Column RatioColumn(std::string name, const char* of_status, const char* of_spec) {
  return Computed(std::move(name), [=](const Object& object) {
    return fmt::format("{}/{}", Int(object.status(), of_status), Int(object.spec(), of_spec));
  });
}

std::string JoinOrNone(const Strings& parts) { return parts.empty() ? "<none>" : Join(parts, ","); }

Columns WithTemplateColumns(Columns columns, bool with_selector = true) {
  for (const auto& [name, field] : {std::pair{"Containers", "name"}, {"Images", "image"}}) {
    const auto list = [field](const Object& object) {
      Strings values;
      for (const Json& container : Items(object.spec(), "template", "spec", "containers")) {
        values.push_back(Text(container, field));
      }
      return Join(values, ",");
    };
    columns.push_back(Computed(name, list, kWide));
  }
  const auto selector = [](const Object& object) {
    const auto parsed = kube::LabelSelector::FromObject(At(object.spec(), "selector"));
    return parsed.ok() ? parsed->ToString() : "<invalid>";
  };
  if (with_selector) columns.push_back(Computed("Selector", selector, kWide));
  return columns;
}

Columns BindingColumns() {
  const auto role = [](const Object& binding) {
    return Text(binding.json(), "roleRef", "kind") + "/" + Text(binding.json(), "roleRef", "name");
  };
  Columns columns = {Computed("Role", role), AgeColumn()};
  for (const std::string kind : {"User", "Group", "ServiceAccount"}) {
    const auto names = [kind](const Object& binding) {
      Strings found;
      for (const Json& subject : Items(binding.json(), "subjects")) {
        if (Text(subject, "kind") != kind) continue;
        const std::string prefix = kind == "ServiceAccount" ? Text(subject, "namespace") + "/" : "";
        found.push_back(prefix + Text(subject, "name"));
      }
      return Join(found, ", ");
    };
    columns.push_back(Computed(kind + "s", names, kWide));
  }
  return columns;
}

Columns ServiceColumns() {
  const auto ports = [](const Object& service) {
    Strings shown;
    for (const Json& port : Items(service.spec(), "ports")) {
      const std::string node =
          Has(port, "nodePort") ? fmt::format(":{}", Int(port, "nodePort")) : "";
      shown.push_back(fmt::format("{}{}/{}", Int(port, "port"), node, Text(port, "protocol")));
    }
    return JoinOrNone(shown);
  };
  const auto external = [](const Object& service) -> std::string {
    const std::string& type = Text(service.spec(), "type");
    if (type == "ExternalName") return Text(service.spec(), "externalName");
    const Strings addresses = ToStrings(At(service.spec(), "externalIPs"));
    return addresses.empty() && type == "LoadBalancer" ? "<pending>" : JoinOrNone(addresses);
  };
  const auto selector = [](const Object& service) {
    const auto labels = kube::LabelSelector::FromLabels(At(service.spec(), "selector"));
    return labels.empty() ? "<none>" : labels.ToString();
  };
  return {TextColumn("Type", ".spec.type"),
          TextColumn("Cluster-IP", ".spec.clusterIP", "<none>"),
          Computed("External-IP", external),
          Computed("Port(s)", ports),
          AgeColumn(),
          Computed("Selector", selector, kWide)};
}

Columns NodeColumns() {
  const auto status = [](const Object& node) {
    std::string text = HasCondition(node.status(), "Ready") ? "Ready" : "NotReady";
    if (FindItem(At(node.status(), "conditions"), "type", "Ready").is_null()) text = "Unknown";
    return Flag(node.spec(), "unschedulable") ? text + ",SchedulingDisabled" : text;
  };
  const auto roles = [](const Object& node) {
    constexpr std::string_view kPrefix = "node-role.kubernetes.io/";
    Strings found;
    for (const auto& [label, value] : AsEntries(node.labels())) {
      if (label.starts_with(kPrefix)) found.push_back(label.substr(kPrefix.size()));
    }
    return JoinOrNone(found);
  };
  const auto address = [](const char* name, const char* type) {
    return TextColumn(name, fmt::format(".status.addresses[?(@.type=='{}')].address", type),
                      "<none>", kWide);
  };
  const auto info = [](const char* name, const std::string& field) {
    return TextColumn(name, ".status.nodeInfo." + field, "<unknown>", kWide);
  };
  return {Computed("Status", status),
          Computed("Roles", roles),
          AgeColumn(),
          TextColumn("Version", ".status.nodeInfo.kubeletVersion"),
          address("Internal-IP", "InternalIP"),
          address("External-IP", "ExternalIP"),
          info("OS-Image", "osImage"),
          info("Kernel-Version", "kernelVersion"),
          info("Container-Runtime", "containerRuntimeVersion")};
}

Columns EventColumns() {
  const auto seen = [](const char* field) {
    return [field](const Object& event, Time now) -> Json {
      const Json& json = event.json();
      return AgeOf(Has(json, field) ? At(json, field) : At(json, "eventTime"), now);
    };
  };
  const auto about = [](const Object& event) {
    const Json& object = At(event.json(), "involvedObject");
    return Lower(Text(object, "kind")) + (Has(object, "name") ? "/" + Text(object, "name") : "");
  };
  const auto count = [](const Object& event) {
    return std::max<std::int64_t>(Int(event.json(), "count"), 1);
  };
  Column name = TextColumn("Name", ".metadata.name", "", kWide);
  name.format = "name";
  return {{"Last Seen", seen("lastTimestamp")},
          TextColumn("Type", ".type"),
          TextColumn("Reason", ".reason"),
          Computed("Object", about),
          TextColumn("Subobject", ".involvedObject.fieldPath", "", kWide),
          TextColumn("Source", ".source.component", "", kWide),
          TextColumn("Message", ".message"),
          {"First Seen", seen("firstTimestamp"), kWide},
          Computed("Count", count, kWide),
          name};
}

Columns JobColumns() {
  const auto status = [](const Object& job) {
    for (const char* type : {"Complete", "Failed", "Suspended"}) {
      if (HasCondition(job.status(), type)) return type;
    }
    return job.IsBeingDeleted() ? "Terminating" : "Running";
  };
  const auto duration = [](const Object& job, Time now) -> Json {
    if (!Has(job.status(), "startTime")) return "";
    return AgeOf(At(job.status(), "startTime"),
                 ParseTime(Text(job.status(), "completionTime")).value_or(now));
  };
  return WithTemplateColumns({Computed("Status", status),
                              RatioColumn("Completions", "succeeded", "completions"),
                              {"Duration", duration},
                              AgeColumn()});
}

Columns QuotaColumns() {
  const auto amounts = [](bool limits) {
    return [limits](const Object& quota) {
      Strings shown;
      for (const auto& [name, hard] : Entries(quota.status(), "hard")) {
        if (name.starts_with("limits.") != limits) continue;
        const std::string& used = Text(quota.status(), "used", name);
        shown.push_back(fmt::format("{}: {}/{}", name, used.empty() ? "0" : used, AsText(hard)));
      }
      return Join(shown, ", ");
    };
  };
  return {Computed("Request", amounts(false)), Computed("Limit", amounts(true)), AgeColumn()};
}

// The columns after NAME.
Columns BuiltinColumns(std::string_view plural) {
  if (plural == "pods") return PodColumns();
  if (plural == "services") return ServiceColumns();
  if (plural == "nodes") return NodeColumns();
  if (plural == "resourcequotas") return QuotaColumns();
  if (plural.ends_with("rolebindings")) return BindingColumns();
  if (plural == "configmaps") return {SizeColumn("Data", {"data", "binaryData"}), AgeColumn()};
  if (plural == "secrets")
    return {TextColumn("Type", ".type"), SizeColumn("Data", {"data"}), AgeColumn()};
  if (plural == "serviceaccounts") return {SizeColumn("Secrets", {"secrets"}), AgeColumn()};
  if (plural == "namespaces") return {TextColumn("Status", ".status.phase"), AgeColumn()};
  if (plural == "leases") return {TextColumn("Holder", ".spec.holderIdentity"), AgeColumn()};
  if (plural == "deployments") {
    return WithTemplateColumns({RatioColumn("Ready", "readyReplicas", "replicas"),
                                NumberColumn("Up-to-date", ".status.updatedReplicas", "string"),
                                NumberColumn("Available", ".status.availableReplicas", "string"),
                                AgeColumn()});
  }
  if (plural == "replicasets") {
    return WithTemplateColumns({NumberColumn("Desired", ".spec.replicas"),
                                NumberColumn("Current", ".status.replicas"),
                                NumberColumn("Ready", ".status.readyReplicas"), AgeColumn()});
  }
  if (plural == "statefulsets") {
    return WithTemplateColumns({RatioColumn("Ready", "readyReplicas", "replicas"), AgeColumn()},
                               false);
  }
  if (plural == "jobs") return JobColumns();
  if (plural == "priorityclasses") {
    const auto is_default = [](const Object& object) {
      return Flag(object.json(), "globalDefault");
    };
    return {NumberColumn("Value", ".value"), Computed("Global-Default", is_default, 0, "boolean"),
            AgeColumn(), TextColumn("PreemptionPolicy", ".preemptionPolicy")};
  }
  if (plural == "poddisruptionbudgets") {
    return {TextColumn("Min Available", ".spec.minAvailable", "N/A"),
            TextColumn("Max Unavailable", ".spec.maxUnavailable", "N/A"),
            NumberColumn("Allowed Disruptions", ".status.disruptionsAllowed"), AgeColumn()};
  }
  Column created = TextColumn("Created At", ".metadata.creationTimestamp");
  created.type = "date";
  return {created};
}

Json PrinterCell(const Json& value, std::string_view type, Time now) {
  if (value.is_null()) return nullptr;
  if (type == "string") return value.is_string() ? value : Json(Dump(value));
  if (type == "date" && value.is_string()) {
    return ParseTime(AsText(value)) ? AgeOf(value, now) : "<invalid>";
  }
  if (type == "integer" && value.is_number()) return AsInt(value);
  const bool fits = type == "boolean" ? value.is_boolean() : type == "number" && value.is_number();
  return fits ? value : Json();
}

Columns PrinterColumns(const Json& version) {
  static const Json kDefault = Json::array(
      {{{"name", "Age"}, {"type", "date"}, {"jsonPath", ".metadata.creationTimestamp"}}});
  const Json& declared = At(version, "additionalPrinterColumns");
  Columns columns;
  for (const Json& column : declared.empty() ? kDefault : declared) {
    const std::string& path = Text(column, "jsonPath");
    const std::string& type = Text(column, "type");
    const auto cell = [path, type](const Object& object, Time now) {
      return PrinterCell(FirstAtPath(object.json(), path), type, now);
    };
    columns.push_back({Text(column, "name"), cell, static_cast<int>(Int(column, "priority")), type,
                       Text(column, "format"),
                       Has(column, "description")
                           ? Text(column, "description")
                           : "Custom resource definition column (in JSONPath format): " + path});
  }
  return columns;
}

}  // namespace

std::vector<Column> ColumnsOf(const Kind& kind) {
  if (kind.storage().name == "events") return EventColumns();
  Columns columns =
      kind.custom ? PrinterColumns(*kind.custom->version) : BuiltinColumns(kind.resource.plural);
  columns.insert(columns.begin(), TextColumn("Name", ".metadata.name"))->format = "name";
  return columns;
}

std::string AgeOf(const Json& timestamp, Time now) {
  const std::optional<Time> time = ParseTime(AsText(timestamp));
  return time ? HumanDuration(UnixSeconds(now) - UnixSeconds(*time)) : "<unknown>";
}

Column AgeColumn() {
  return {"Age", [](const Object& object, Time now) -> Json {
            return AgeOf(At(object.metadata(), "creationTimestamp"), now);
          }};
}

Column TextColumn(std::string name, std::string path, std::string otherwise, int priority) {
  const auto text = [path = std::move(path),
                     otherwise = std::move(otherwise)](const Object& object) {
    const Json& value = FirstAtPath(object.json(), path);
    if (value.is_number()) return Dump(value);
    return AsText(value).empty() ? otherwise : AsText(value);
  };
  return Computed(std::move(name), text, priority);
}

}  // namespace arcsim::apiserver
