name: An annotation put on the listener's ServiceAccount by hand is lost at the next upgrade
description: >
  Any change of values makes the controller replace the listener and all its objects, so what someone
  added to them is gone. An annotation under resourceMeta is written each time the account is made.
tags: [pitfalls]
format: 2
variants:
  by-hand: {}
  in-values: {set: {linux.resourceMeta.listenerServiceAccount.annotations: {example.com/role: listener}}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 2m}
  - only: by-hand
    patch:
      objects: &account {kind: ServiceAccount, name: {$regex: -listener$}}
      merge: {metadata: {annotations: {example.com/role: listener}}}
  - expect:
      objects: *account
      all: {metadata: {annotations: {example.com/role: listener}}}
      save: {first: metadata.uid}
  - upgrade: {name: linux, values: {maxRunners: 8}}
  - expect: {objects: *account, all: {metadata: {uid: {$not: {$saved: first}}}}, within: 2m}
  - only: by-hand
    expect: {objects: *account, all: {metadata: {annotations: {example.com/role: {$exists: false}}}}, for: 10m}
  - only: by-hand
    expect:
      findings: {id: dropped-annotation, message: {$regex: 'example.com/role.*made the object anew'}}
  - only: in-values
    expect: {objects: *account, all: {metadata: {annotations: {example.com/role: listener}}}, for: 10m}
