# The JSON Schema of a scenario. What the program has tables of is filled in from them: the
# definitions step, expectation, release, traits, github, addon, plugin and one for each subject's
# filter.
$schema: http://json-schema.org/draft-07/schema#
title: arcsim scenario
type: object
required: [steps]
additionalProperties: false
properties:
  <<: &settings
    name: {$ref: "#/definitions/text"}
    description: {type: string}
    links: {$ref: "#/definitions/texts"}
    tags: {$ref: "#/definitions/texts"}
    format: {enum: [1, 2]}
    seed: {type: integer, minimum: 0}
    arc: {$ref: "#/definitions/release", description: The release of an install that gives no version.}
    set: {type: object, description: "Overrides of installs' values, as {linux.minRunners: 5}."}
    traits: {$ref: "#/definitions/traits"}
    github: {$ref: "#/definitions/github"}
    network:
      type: object
      additionalProperties: false
      properties:
        proxy: {type: string, description: The only way out of the cluster.}
        privateCA: {type: string, description: The PEM certificate of the CA that signs GitHub's.}
    cluster:
      type: object
      additionalProperties: false
      properties:
        addons: {type: array, items: {$ref: "#/definitions/addon"}}
        admission: {type: array, items: {$ref: "#/definitions/plugin"}}
        defaultStorageClass: {type: boolean}
        nodes:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              name: &text {$ref: "#/definitions/text"}
              cpu: {type: [string, number]}
              memory: {type: [string, number]}
              pods: &whole {type: integer, minimum: 0}
              resources: {type: object}
              consolidateAfter: {$ref: "#/definitions/duration"}
              price: {type: number, minimum: 0, description: What one node costs for an hour.}
              labels: {type: object}
              taints: {type: array, items: {type: [string, object]}}
              count: *whole
              min: *whole
              max: *whole
    timings:
      type: object
      additionalProperties: false
      properties:
        kubeRequest: &delay {$ref: "#/definitions/delay"}
        watch: *delay
        githubRequest: *delay
        assign: *delay
        schedule: *delay
        nodeProvision: *delay
        imagePull: *delay
        containerStart: *delay
        runnerConnect: *delay
        runnerExit: *delay
        termination: *delay
        volumeProvision: *delay
    thresholds:
      type: object
      additionalProperties: false
      properties:
        stuckFinalizer: &duration {$ref: "#/definitions/duration"}
        jobWaiting: *duration
        deadSlot: *duration
        leakedRegistration: *duration
        restartWindow: *duration
        restarts: {type: integer, minimum: 1}
  variants:
    type: object
    description: The scenario runs once for each, with these keys over its own.
    additionalProperties: {type: [object, "null"], additionalProperties: false, properties: *settings}
  steps: {type: array, items: {$ref: "#/definitions/step"}}
definitions:
  text: {type: [string, integer]}
  texts: {type: [string, integer, array], items: *text}
  duration:
    anyOf: [{type: string, pattern: '^(0|([0-9.]+(d|h|m|s|ms|us|ns))+)$'}, {const: 0}]
    examples: [90s, 1m30s, 250ms, 2h, 1d]
  delay:
    anyOf:
      - *duration
      - type: object
        additionalProperties: false
        properties: {min: *duration, max: *duration, median: *duration, p95: *duration, mean: *duration}
  pattern:
    description: A value, or a map of fields and operators.
    properties:
      $exists: {type: boolean}
      $contains: *text
      $regex: *text
      $in: {type: array, minItems: 1}
      $not: {$ref: "#/definitions/pattern"}
      $exactly: {}
      $saved: *text
      $lt: &bound {type: [number, string]}
      $lte: *bound
      $gt: *bound
      $gte: *bound
