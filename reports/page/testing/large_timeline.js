'use strict';

// A timeline as PackTimeline encodes it, made up: a job a second, each running for 30 minutes.
function largeTimeline(jobCount) {
  const timeline = {
    duration: (jobCount + 2000) * 1000,
    strikesLeftOut: 0,
    errorsLeftOut: 0,
    abridgedObjects: 5000,
    steps: [{name: 'jobs', group: '', remark: '', phases: [[0, 'step']]}],
    faults: [],
    strikes: [],
    errors: [],
    jobs: [],
    runners: [],
    pods: [],
    objects: [],
  };
  for (let id = 1; id <= jobCount; id++) {
    const name = `linux-runner-${String(id).padStart(6, '0')}`;
    const at = (seconds) => (id + seconds) * 1000;
    const track = (fields, ...phases) => ({
      name,
      group: 'linux',
      remark: '',
      ended: at(1820),
      phases: phases.map(([seconds, state]) => [at(seconds), state]),
      ...fields,
    });
    timeline.jobs.push(
      track(
        {name: `job ${id}`, runner: name, remark: id % 999 ? 'succeeded' : 'failed'},
        [0, 'queued'],
        [2, 'assigned'],
        [20, 'running'],
      ),
    );
    timeline.runners.push(track({}, [3, 'offline'], [19, 'idle'], [20, 'busy']));
    timeline.pods.push(track({}, [4, 'unscheduled'], [5, 'starting'], [9, 'running']));
    for (const kind of ['EphemeralRunner', 'Pod', 'Secret']) {
      const whole = JSON.stringify({kind, metadata: {name}, spec: 'x'.repeat(700)});
      const change = JSON.stringify([{path: 'status.phase', before: 'Pending', after: 'Running'}]);
      const revisions = [
        [at(3), 'controller', 'created', whole, 0],
        [at(9), 'kubelet', 'updated', change, 0],
        [at(1820), 'controller', 'removed', '', 4],
      ];
      timeline.objects.push({kind, namespace: 'arc-runners', name, latest: '', revisions});
    }
  }
  return timeline;
}

module.exports = {largeTimeline};
