# A cluster whose only nodes are those that placements.py makes.
format: 2
cluster: {nodes: [{name: none, count: 0}], defaultStorageClass: false}
timings: {schedule: 10ms}
steps: []
