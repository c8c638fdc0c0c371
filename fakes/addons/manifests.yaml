# What is particular to each add-on. From this it also gets a Namespace, a ServiceAccount with
# `rules`, a Deployment, and with `port` a Service.

gitops:
  namespace: argocd
  rules:
    - {apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch, delete]}

irsa:
  namespace: irsa
  port: 443
  rules:
    - {apiGroups: [""], resources: [serviceaccounts], verbs: [get]}
  objects:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata: {name: pod-identity-webhook}
      webhooks:
        - name: iam-for-pods.amazonaws.com
          admissionReviewVersions: [v1]
          clientConfig: {service: {namespace: irsa, name: irsa, path: /mutate, port: 443}}
          failurePolicy: Ignore
          sideEffects: None
          rules:
            - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}

olm:
  namespace: olm
  # It grants whatever an operator asks for, so it must hold everything.
  rules:
    - {apiGroups: ["*"], resources: ["*"], verbs: ["*"]}
  objects:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: clusterserviceversions.operators.coreos.com}
      spec:
        group: operators.coreos.com
        scope: Namespaced
        names: {plural: clusterserviceversions, kind: ClusterServiceVersion, shortNames: [csv]}
        versions:
          - name: v1alpha1
            served: true
            storage: true
            subresources: {status: {}}
            additionalPrinterColumns:
              - {name: Version, type: string, jsonPath: .spec.version}
              - {name: Replaces, type: string, jsonPath: .spec.replaces}
              - {name: Phase, type: string, jsonPath: .status.phase}
            schema:
              openAPIV3Schema:
                type: object
                required: [spec]
                properties:
                  spec:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required: [install]
                    properties:
                      replaces: {type: string}
                      install: &open {type: object, x-kubernetes-preserve-unknown-fields: true}
                  status: *open

secrets-store:
  namespace: secrets-store
  port: 80
  rules:
    - {apiGroups: [""], resources: [pods, serviceaccounts], verbs: [get]}
    - {apiGroups: [""], resources: [secrets], verbs: [get, create, patch]}
    - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasses], verbs: [get]}
  objects:
    - apiVersion: storage.k8s.io/v1
      kind: CSIDriver
      metadata:
        name: secrets-store.csi.k8s.io
        annotations: {arcsim.dev/csi-endpoint: "http://secrets-store.secrets-store.svc"}
      spec: {attachRequired: false, podInfoOnMount: true, volumeLifecycleModes: [Ephemeral]}
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: secretproviderclasses.secrets-store.csi.x-k8s.io}
      spec:
        group: secrets-store.csi.x-k8s.io
        scope: Namespaced
        names: {plural: secretproviderclasses, kind: SecretProviderClass}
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
                    properties:
                      provider: &text {type: string}
                      parameters: &texts {type: object, additionalProperties: *text}
                      secretObjects:
                        type: array
                        items:
                          type: object
                          properties:
                            secretName: *text
                            type: *text
                            labels: *texts
                            annotations: *texts
                            data:
                              type: array
                              items: {type: object, properties: {objectName: *text, key: *text}}
