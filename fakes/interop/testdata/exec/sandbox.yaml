name: A process has what its pod says, and every server is a fake
steps:
  - apply:
      - {apiVersion: v1, kind: Secret, metadata: {name: note, namespace: default}, stringData: {note: mounted}}
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, namespace: default}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: probe, namespace: default}
        spec:
          serviceAccountName: robot
          volumes: [{name: note, secret: {secretName: note}}]
          containers:
            - name: manager
              image: gha-runner-scale-set-controller:0.14.2
              args: ["--metrics-addr=:9090", word]
              volumeMounts: [{name: note, mountPath: /etc/standin}]
              env:
                - {name: GREETING, value: hello there}
                - {name: SERVERS, value: "https://github.example.test https://ghes.example.test:8443 http://plain.example.test https://192.0.2.7"}
                - {name: PROXY, value: "http://user:word@proxy.example.test:3128"}
                - {name: SSL_CERT_FILE, value: /etc/standin/note}
  - expect: {logs: {pod: probe, level: info, message: ready}, within: 1m}
  - expect: {logs: {message: "args: /manager --metrics-addr=:9090 word"}}
  - expect: {logs: {message: "hostname: probe"}}
  - expect: {logs: {message: "greeting: hello there"}}
  - expect: {logs: {message: "inherited: false"}}
  - expect: {logs: {message: "note: mounted"}}
  - expect: {requests: {pod: probe, user: "system:serviceaccount:default:robot", resource: secrets, code: 403}}
  - expect: {logs: {message: {$regex: "^http.*: 401$"}}, count: 8}
  - expect: {calls: {pod: probe, operation: getScaleSet}, count: 8}
  - expect: {metrics: {pod: probe, name: standin_up, labels: {mood: fine}, value: 1}, within: 1m}

  - name: restarted
    fault: {requests: {pod: probe}, code: 503}
  - fault: {pods: {name: probe}, do: crash}
  - expect: {logs: {message: "kubernetes: 503"}, since: restarted, within: 1m}
