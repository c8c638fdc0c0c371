# The JSON Schema of a scenario. What the program has tables of is filled in from them: the
# definitions release, traits, github, addon, plugin and one for each subject's filter.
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
    format: {const: 1}
    seed: {type: integer, minimum: 0}
    arc: {$ref: "#/definitions/release", description: The release of an install that gives no version.}
    set: {type: object, description: "Overrides of installs' values, as {linux.minRunners: 5}."}
    traits: {$ref: "#/definitions/traits"}
    github: {$ref: "#/definitions/github"}
    cluster:
      type: object
      additionalProperties: false
      properties:
        addons: {type: array, items: {$ref: "#/definitions/addon"}}
        admission: {type: array, items: {$ref: "#/definitions/plugin"}}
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
    thresholds:
      type: object
      additionalProperties: false
      properties:
        stuckFinalizer: &duration {$ref: "#/definitions/duration"}
        jobWaiting: *duration
        deadSlot: *duration
        leakedRegistration: *duration
        restartWindow: *duration
        restarts: &positive {type: integer, minimum: 1}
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
      $not: &pattern {$ref: "#/definitions/pattern"}
      $exactly: {}
      $saved: *text
      $lt: &bound {type: [number, string]}
      $lte: *bound
      $gt: *bound
      $gte: *bound
  expectation:
    type: object
    additionalProperties: false
    properties:
      objects: &objects {$ref: "#/definitions/objects"}
      jobs: &jobs {$ref: "#/definitions/jobs"}
      runners: {$ref: "#/definitions/runners"}
      scaleSets: {$ref: "#/definitions/scaleSets"}
      requests: &requests {$ref: "#/definitions/requests"}
      calls: &calls {$ref: "#/definitions/calls"}
      logs: {$ref: "#/definitions/logs"}
      metrics: {$ref: "#/definitions/metrics"}
      findings: {$ref: "#/definitions/findings"}
      count: {<<: *pattern, description: "How many are selected. Default: at least one."}
      all: {type: object, description: A pattern that every selected record must match.}
      latency: {type: object, properties: {p50: *pattern, p95: *pattern, p99: *pattern, max: *pattern}}
      since: {<<: *text, description: Only history from the step of this name on.}
      within: {<<: *duration, description: It passes as soon as it holds and fails at this deadline.}
      for: {<<: *duration, description: It must then hold for this long.}
      save: {type: object, description: Names and the paths of fields to keep for $saved.}
      knownFailure: {type: string, description: Why it is expected to fail.}
  step:
    type: object
    additionalProperties: false
    properties:
      name: *text
      only: {$ref: "#/definitions/texts", description: The variants that it runs in.}
      as: {<<: *text, description: The user to act as.}
      error: {type: object, description: A pattern that the step's refusal must match.}
      install:
        type: object
        required: [chart]
        additionalProperties: false
        properties: &release
          chart: {type: string, examples: [controller, scale-set, legacy]}
          name: *text
          namespace: *text
          version: {type: string}
          values: {type: [object, "null"]}
          valuesFiles: {$ref: "#/definitions/texts"}
      upgrade: {type: object, required: [name], additionalProperties: false, properties: *release}
      uninstall: {type: object, required: [name], additionalProperties: false, properties: {name: *text, namespace: *text}}
      apply: {type: [object, array, string], description: "An object, a path, or a list of them."}
      patch:
        type: object
        required: [objects]
        additionalProperties: false
        properties:
          objects: *objects
          merge: {type: object}
          strategic: {type: object}
          json: {type: array}
          subresource: {const: status}
          limit: *positive
      delete:
        type: object
        required: [objects]
        additionalProperties: false
        properties:
          objects: *objects
          cascade: {enum: [background, foreground, orphan]}
          gracePeriod: *duration
          limit: *positive
      grant: &permission
        type: object
        required: [role, resource, verbs]
        additionalProperties: false
        properties: {role: *text, namespace: *text, resource: *text, verbs: {$ref: "#/definitions/texts"}}
      revoke: *permission
      jobs:
        type: object
        additionalProperties: false
        properties:
          runsOn: {$ref: "#/definitions/texts"}
          count: *positive
          duration: *delay
          every: *delay
          rate: {type: string, examples: [2/s, 30/m]}
          for: *duration
          daily: {type: object, description: "Rates by time since midnight, as {9h: 120/h, 18h: 10/h}."}
          trace: {type: string, description: A job history as CSV or as GitHub's JSON.}
          withLabels: {$ref: "#/definitions/texts"}
          dates: {enum: [dayFirst, monthFirst]}
          repository: {type: string}
          result: {enum: [succeeded, failed]}
      cancel: {type: object, required: [jobs], additionalProperties: false, properties: {jobs: *jobs, limit: *positive}}
      wait: *duration
      heal: {<<: *text, description: "A fault's name, or all."}
      fault:
        type: object
        additionalProperties: false
        properties:
          requests: *requests
          calls: *calls
          pods: {type: object}
          jobs: *jobs
          image: *pattern
          cacheLag: *duration
          forget: {enum: [scaleSets, runners, sessions]}
          revokeToken: *text
          deregistrationLag: *duration
          assignedJobsSkew: {type: integer}
          code: {type: integer, minimum: 400, maximum: 599}
          retryAfter: *duration
          delay: *duration
          hang: {type: boolean}
          loseReply: {type: boolean}
          killCaller: {type: boolean}
          holdCaches: *duration
          do: {enum: [evict, reject, crash, vanish, hang, loseNode, failPull, cancel]}
          runningJob: *jobs
          exitCode: *whole
          container: *text
          name: *text
          after: *duration
          for: *duration
          times: *positive
          skip: *whole
          optional: {type: boolean}
      expect: &expectation {$ref: "#/definitions/expectation"}
      always: *expectation
      until: *expectation
