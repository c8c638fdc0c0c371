apiVersion: v1
kind: ConfigMap
metadata: {name: a, namespace: default}
