name: A history of jobs, replayed
description: >
  The sample is made up. Put your own in its place, as CSV or as GitHub's JSON, and install a scale
  set for each of its labels.
format: 2
variants: {csv: {}, github: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 10}}
  - install: {chart: scale-set, name: linux-large, values: {maxRunners: 3}}
  - wait: 2m
  - {only: csv, jobs: {trace: sample-history.csv}}
  # These pages also hold a job that ran on one of GitHub's own runners.
  - {only: github, jobs: {trace: sample-history.json, withLabels: linux}}
