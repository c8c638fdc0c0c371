# Each case leaves the scheduler one node or none, so that its scoring plays no part.
priorityClasses:
  low: {value: 10}
  middle: {value: 20}
  high: {value: 100}
  patient: {value: 100, preemptionPolicy: Never}
anchors:
  - &two {a: null, b: null}
  - &zones {a: {labels: {zone: x}}, b: {labels: {zone: x}}, c: {labels: {zone: z}}}
  - &one-per-zone {a: {labels: {zone: x}}, b: {labels: {zone: z}}}
  - &web {labelSelector: {matchLabels: {app: web}}}
  - &web-host {<<: *web, topologyKey: kubernetes.io/hostname}
  - &web-zone {<<: *web, topologyKey: zone}
  - &web-on-a {nodeName: a, labels: {app: web}}
  - &web-on-b {nodeName: b, labels: {app: web}}
  - &avoids-web {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-host]}}}
  - &wants-web {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-host]}}}
  - &spread {<<: *web-zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}
  - &spreads {labels: {app: web}, topologySpreadConstraints: [*spread]}
  - &taint [{key: dedicated, effect: NoSchedule}]
  - &low-on-a {nodeName: a, priorityClassName: low, needs: {cpu: "4"}}
  - &urgent {priorityClassName: high, needs: {cpu: "2"}}
  - &late {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - &disk-spec
    storageClassName: local
    capacity: {storage: 10Gi}
    accessModes: [ReadWriteOnce, ReadOnlyMany]
    local: {path: /disk}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [z]}]}]}}
  - &disk {kind: PersistentVolume, metadata: {name: disk}, spec: *disk-spec}
  - &claim-spec {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - &claim {kind: PersistentVolumeClaim, metadata: {name: data}, spec: *claim-spec}
  - &bound {<<: *claim, spec: {<<: *claim-spec, volumeName: disk}}
cases:
  a GPU goes to the node that has one:
    nodes: {a: null, b: {has: {nvidia.com/gpu: "1"}}}
    pod: {needs: {nvidia.com/gpu: "1"}}
  no node states the GPU:
    nodes: *two
    pod: {needs: {nvidia.com/gpu: "1"}}
  the only GPU is taken:
    nodes: {a: null, b: {has: {nvidia.com/gpu: "1"}}}
    running: {p: {nodeName: b, needs: {nvidia.com/gpu: "1"}}}
    pod: {needs: {nvidia.com/gpu: "1"}}
  no node states huge pages:
    nodes: *two
    pod: {needs: {cpu: "1", hugepages-2Mi: 4Mi}}
  a request for no GPU fits anywhere:
    nodes: {a: null}
    pod: {needs: {nvidia.com/gpu: "0"}}
  several resources are short:
    nodes: {a: null, b: {taints: *taint}}
    pod: {needs: {cpu: "8", example.com/dongle: "1"}}

  anti-affinity leaves one node:
    nodes: *two
    running: {p: *web-on-a}
    pod: *avoids-web
  anti-affinity leaves none:
    nodes: *two
    running: {p: *web-on-a, q: *web-on-b}
    pod: *avoids-web
  anti-affinity by zone:
    nodes: *zones
    running: {p: *web-on-a}
    pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-zone]}}}
  anti-affinity by a label that the node lacks:
    nodes: {a: null}
    running: {p: *web-on-a}
    pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-zone]}}}
  another pod's anti-affinity leaves one node:
    nodes: *two
    running: {p: {<<: *avoids-web, nodeName: a}}
    pod: {labels: {app: web}}
  another pod's anti-affinity leaves none:
    nodes: {a: null}
    running: {p: {<<: *avoids-web, nodeName: a}}
    pod: {labels: {app: web}}
  anti-affinity keeps to its own namespace:
    nodes: {a: null}
    running: {p: {<<: *web-on-a, namespace: other}}
    pod: *avoids-web
  anti-affinity names a namespace:
    nodes: *two
    running: {p: {<<: *web-on-a, namespace: other}, q: *web-on-b}
    pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web-host, namespaces: [other]}]}}}
  anti-affinity selects namespaces:
    nodes: *two
    running: {p: *web-on-a, q: {<<: *web-on-b, namespace: other}}
    pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web-host, namespaceSelector: {matchLabels: {team: other}}}]}}}
  anti-affinity with matchLabelKeys:
    nodes: *two
    running: {p: {nodeName: a, labels: {app: web, v: "1"}}, q: {nodeName: b, labels: {app: web, v: "2"}}}
    pod: {labels: {v: "1"}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web-host, matchLabelKeys: [v]}]}}}
  anti-affinity with mismatchLabelKeys:
    nodes: *two
    running: {p: {nodeName: a, labels: {app: web, v: "1"}}, q: {nodeName: b, labels: {app: web, v: "2"}}}
    pod: {labels: {v: "1"}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web-host, mismatchLabelKeys: [v]}]}}}

  affinity follows a pod:
    nodes: *two
    running: {p: *web-on-b}
    pod: *wants-web
  affinity finds no pod:
    nodes: *two
    pod: *wants-web
  the first pod of a group needs no partner:
    nodes: {a: {labels: {zone: x}}, b: null}
    pod: {labels: {app: web}, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-zone]}}}
  the partner's node is full:
    nodes: *two
    running: {p: {<<: *web-on-a, needs: {cpu: "4"}}}
    pod: {<<: *wants-web, labels: {app: web}, needs: {cpu: "1"}}
  affinity by zone uses the partner's neighbour:
    nodes: *zones
    running: {p: {<<: *web-on-a, needs: {cpu: "4"}}}
    pod: {needs: {cpu: "1"}, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*web-zone]}}}
  one pod must match every term of an affinity:
    nodes: {a: null}
    running: {p: *web-on-a, q: {nodeName: a, labels: {tier: cache}}}
    pod:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - *web-host
            - {labelSelector: {matchLabels: {tier: cache}}, topologyKey: kubernetes.io/hostname}

  spread goes to the emptier zone:
    nodes: *zones
    running: {p: *web-on-a}
    pod: *spreads
  a tainted zone still counts for spread:
    nodes: {a: {labels: {zone: x}}, b: {labels: {zone: z}, taints: *taint}}
    running: {p: *web-on-a}
    pod: *spreads
  a tainted zone does not count if taints are honoured:
    nodes: {a: {labels: {zone: x}}, b: {labels: {zone: z}, taints: *taint}}
    running: {p: *web-on-a}
    pod: {labels: {app: web}, topologySpreadConstraints: [{<<: *spread, nodeTaintsPolicy: Honor}]}
  a zone outside the node selector does not count:
    nodes: *one-per-zone
    running: {p: *web-on-a}
    pod: {<<: *spreads, nodeSelector: {zone: x}}
  a zone outside the node selector counts if that is ignored:
    nodes: *one-per-zone
    running: {p: *web-on-a}
    pod: {labels: {app: web}, nodeSelector: {zone: x}, topologySpreadConstraints: [{<<: *spread, nodeAffinityPolicy: Ignore}]}
  spread needs its label:
    nodes: *two
    pod: *spreads
  spread with too few domains:
    nodes: *one-per-zone
    running: {p: *web-on-a, q: *web-on-b}
    pod: {labels: {app: web}, topologySpreadConstraints: [{<<: *spread, minDomains: 3}]}
  a wider skew is allowed:
    nodes: {a: {labels: {zone: x}}, b: {labels: {zone: z}, taints: *taint}}
    running: {p: *web-on-a}
    pod: {labels: {app: web}, topologySpreadConstraints: [{<<: *spread, maxSkew: 2}]}
  a pod that its own constraint does not select adds no skew:
    nodes: {a: {labels: {zone: x}}, b: {labels: {zone: z}, taints: *taint}}
    running: {p: *web-on-a}
    pod: {topologySpreadConstraints: [*spread]}

  a higher priority preempts:
    nodes: {a: null}
    running: {p: *low-on-a}
    pod: *urgent
  an equal priority does not:
    nodes: {a: null}
    running: {p: {<<: *low-on-a, priorityClassName: high}}
    pod: *urgent
  a pod that may not preempt waits:
    nodes: {a: null}
    running: {p: *low-on-a}
    pod: {<<: *urgent, priorityClassName: patient}
  only as many go as must, and the lowest first:
    nodes: {a: null}
    running:
      p: {nodeName: a, priorityClassName: middle, needs: {cpu: "2"}}
      q: {nodeName: a, priorityClassName: low, needs: {cpu: "1"}}
      r: {nodeName: a, needs: {cpu: "1"}}
    pod: *urgent
  the node with the lower victim is chosen:
    nodes: *two
    running: {p: {<<: *low-on-a, priorityClassName: middle}, q: {<<: *low-on-a, nodeName: b}}
    pod: *urgent
  the node with fewer victims is chosen:
    nodes: *two
    running:
      p: {<<: *low-on-a, needs: {cpu: "2"}}
      q: {<<: *low-on-a, needs: {cpu: "2"}}
      r: {<<: *low-on-a, nodeName: b}
    pod: {<<: *urgent, needs: {cpu: "4"}}
  all lower pods together free too little:
    nodes: {a: null}
    running: {p: {<<: *low-on-a, needs: {cpu: "1"}}, q: {nodeName: a, priorityClassName: high, needs: {cpu: "3"}}}
    pod: *urgent
  preemption cannot help a pod that is too large:
    nodes: {a: null}
    running: {p: *low-on-a}
    pod: {<<: *urgent, needs: {cpu: "8"}}
  preemption lifts an anti-affinity:
    nodes: {a: null}
    running: {p: *web-on-a, q: {nodeName: a}}
    pod: {<<: *avoids-web, priorityClassName: high}
  a disruption budget turns preemption to another node:
    nodes: *two
    running: {p: {<<: *low-on-a, labels: {app: web}}, q: {<<: *low-on-a, nodeName: b, priorityClassName: middle}}
    objects: [&budget {kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}]
    pod: *urgent
  a disruption budget is broken if there is no other way:
    nodes: {a: null}
    running: {p: {<<: *low-on-a, labels: {app: web}}}
    objects: [*budget]
    pod: *urgent

  a claim is missing:
    nodes: *two
    pod: {claim: data}
  a claim's class is missing:
    nodes: *two
    objects: [*claim]
    pod: {claim: data}
  a bound claim takes the pod to its zone:
    nodes: *zones
    objects: [*disk, *bound]
    pod: {claim: data}
  a bound claim's zone has no node:
    nodes: {a: {labels: {zone: x}}}
    objects: [*disk, *bound]
    pod: {claim: data}
  a waiting claim takes the pod to a free volume:
    nodes: *zones
    objects: [*late, *disk, *claim]
    pod: {claim: data}
  the only free volume is too small:
    nodes: *zones
    objects: [*late, {<<: *disk, spec: {<<: *disk-spec, capacity: {storage: 100Mi}}}, *claim]
    pod: {claim: data}
  a class allows no zone that has a node:
    nodes: {a: {labels: {zone: x}}}
    objects:
      - {<<: *late, provisioner: disk.example.com, allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [z]}]}]}
      - *claim
    pod: {claim: data}
