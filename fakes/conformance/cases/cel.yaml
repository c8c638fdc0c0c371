# Simple x-kubernetes-validations rules.
anchors:
  - &crd
    do: POST /apis/apiextensions.k8s.io/v1/customresourcedefinitions
    pick: []
    body:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: sprockets.$NS.example.com}
      spec:
        group: $NS.example.com
        scope: Namespaced
        names: {plural: sprockets, kind: Sprocket}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    x-kubernetes-validations: [{rule: "!has(self.min) || self.min <= self.max", message: min must not exceed max}]
                    properties:
                      min: {type: integer}
                      max: {type: integer}
                      group: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
  - &obj {apiVersion: $NS.example.com/v1, kind: Sprocket, metadata: {name: a}}
  - &create {do: POST /apis/$NS.example.com/v1/namespaces/$NS/sprockets, pick: [spec]}
  - &merge {do: PATCH /apis/$NS.example.com/v1/namespaces/$NS/sprockets/a, patch: merge, pick: [spec]}

cases:
  - name: a rule across two fields refuses with its message
    knownGap: arcsim does not evaluate CEL rules
    steps:
      - *crd
      - {<<: *create, wait: 2, body: {<<: *obj, spec: {min: 2, max: 2}}}
      - {<<: *merge, body: {spec: {min: 3}}}

  - name: self == oldSelf stops a change but not setting or removing the field
    knownGap: arcsim does not evaluate CEL rules
    steps:
      - *crd
      - {<<: *create, wait: 2, body: {<<: *obj, spec: {max: 1}}}
      - {<<: *merge, body: {spec: {group: red}}}
      - {<<: *merge, body: {spec: {group: blue}}}
      - {<<: *merge, body: {spec: {group: null}}}
