name: A CRD that requires both labels and annotations refuses annotations alone
description: >
  A draft of this feature left `omitempty` off both maps, which makes the generated CRD require them.
  That refuses the very case that users had asked for, an annotation on the listener's account. The
  draft's CRD is made here by patching the released one, in which both maps are optional.
links: [https://github.com/actions/actions-runner-controller/pull/4400]
format: 2
variants:
  draft: {arc: 0.14.2}
  draft-with-a-dummy-label:
    arc: 0.14.2
    set: {linux.resourceMeta.listenerServiceAccount.labels: {unused: "true"}}
  released: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - name: The cause
    only: [draft, draft-with-a-dummy-label]
    patch:
      objects: {kind: CustomResourceDefinition, name: autoscalingrunnersets.actions.github.com}
      json:
        - op: add
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/listenerServiceAccountMetadata/required
          value: [annotations, labels]
  - name: The symptom
    only: draft
    install: &annotated
      chart: scale-set
      name: linux
      values: {resourceMeta: {listenerServiceAccount: &metadata {annotations: {team: build}}}}
    error: {code: 422, message: {$contains: "spec.listenerServiceAccountMetadata.labels: Required value"}}
  - {only: &accepted [draft-with-a-dummy-label, released], install: *annotated}
  - only: *accepted
    expect:
      objects: {kind: ServiceAccount, name: {$regex: "-listener$"}}
      all: {metadata: *metadata}
      within: 5m
