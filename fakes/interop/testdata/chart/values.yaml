replicas: 1
greeting: hello
widget: true
