name: An OLM upgrade takes away an ACK controller's AWS role
description: |
  A controller from AWS Controllers for Kubernetes gets its AWS credentials from the role that its
  ServiceAccount is annotated with: a webhook reads the annotation as each pod is created. The
  Operator Lifecycle Manager installs that account without the annotation, so an administrator adds it.

  symptom: after an upgrade, the new pod runs with no role.
  cause: OLM writes the account anew and keeps only its secrets and owners. The pod that was running
  still had its role, so nothing showed until the upgrade replaced it.
  annotating-alone: putting the annotation back changes no pod that already exists.
  remedy: put the annotation back and then restart the Deployment, after every upgrade.
links: [https://github.com/aws-controllers-k8s/community/issues/2567]
tags: [addons, report]
format: 2
cluster: {addons: [olm, irsa]}
variants: {symptom: {}, cause: {}, annotating-alone: {}, remedy: {}}
steps:
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: ack-system}}
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata: {name: ack-sqs-controller.v1.0.0, namespace: ack-system}
        spec:
          version: 1.0.0
          install:
            strategy: deployment
            spec:
              permissions: &permissions
                - serviceAccountName: ack-sqs-controller
                  rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
              deployments:
                - name: ack-sqs-controller
                  spec:
                    selector: &selector {matchLabels: {app: sqs}}
                    template:
                      metadata: {labels: {app: sqs}}
                      spec:
                        serviceAccountName: ack-sqs-controller
                        containers: [{name: controller, image: "example.com/sqs:1.0.0"}]
  - expect: {objects: {kind: ClusterServiceVersion, status: {phase: Succeeded}}, within: 5m}

  - name: give it a role
    patch: &annotate
      objects: &account {kind: ServiceAccount, name: ack-sqs-controller}
      merge: &role
        metadata: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/sqs"}}
  - delete: {objects: {kind: Pod, labels: {app: sqs}}}
  - expect: &has-role
      objects:
        kind: Pod
        labels: {app: sqs}
        spec: {containers: [{env: [{name: AWS_ROLE_ARN, value: {$contains: role/sqs}}]}]}
        status: {phase: Running}
      within: 5m
  - only: cause
    expect: {objects: *account, all: *role, for: 1h, save: {account: metadata.uid}}

  - name: upgrade
    apply:
      apiVersion: operators.coreos.com/v1alpha1
      kind: ClusterServiceVersion
      metadata: {name: ack-sqs-controller.v1.1.0, namespace: ack-system}
      spec:
        version: 1.1.0
        replaces: ack-sqs-controller.v1.0.0
        install:
          strategy: deployment
          spec:
            permissions: *permissions
            deployments:
              - name: ack-sqs-controller
                spec:
                  selector: *selector
                  template:
                    metadata: {labels: {app: sqs}}
                    spec:
                      serviceAccountName: ack-sqs-controller
                      containers: [{name: controller, image: "example.com/sqs:1.1.0"}]
  - expect:
      objects: {kind: ClusterServiceVersion}
      all: {spec: {version: 1.1.0}, status: {phase: Succeeded}}
      within: 5m

  - only: cause
    expect:
      objects: *account
      all: {metadata: {uid: {$saved: account}, annotations: {$exists: false}}}
  - only: cause
    expect:
      requests: {user: "system:serviceaccount:olm:olm", verb: update, resource: serviceaccounts}
      since: upgrade
      count: 1
  - expect:
      findings: {id: dropped-annotation, message: {$regex: 'role-arn.*olm:olm removed it'}}

  - only: [annotating-alone, remedy]
    patch: *annotate
  - only: [symptom, annotating-alone]
    expect:
      objects: {kind: Pod, labels: {app: sqs}}
      all: {spec: {containers: [{image: "example.com/sqs:1.1.0", env: {$exists: false}}]}}
      within: 1m
      for: 1h

  - only: remedy
    name: restart
    patch:
      objects: {kind: Deployment, name: ack-sqs-controller}
      merge:
        spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T01:00:00Z"}}}}
  - only: remedy
    expect: *has-role
