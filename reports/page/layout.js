// The arithmetic of the timeline. Times are milliseconds since the scenario's first step.

const TICK_STEPS = [
  1,
  2,
  5,
  10,
  20,
  50,
  100,
  200,
  500,
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1e3),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60e3),
  ...[1, 2, 3, 6, 12].map((hours) => hours * 3600e3),
  ...[1, 2, 5, 10, 30, 100, 365].map((days) => days * 86400e3),
];

// The stretch of time that is in view, and where it falls across `width` pixels.
class TimeScale {
  constructor(duration) {
    this.limit = Math.max(duration * 1.01, 1000);
    this.width = 1;
    this.show(0, this.limit);
  }

  get span() {
    return this.to - this.from;
  }

  x(time) {
    return ((time - this.from) / this.span) * this.width;
  }

  time(x) {
    return this.from + (x / this.width) * this.span;
  }

  show(from, to) {
    const span = Math.min(Math.max(to - from, 20), this.limit);
    this.from = Math.max(0, Math.min(from, this.limit - span));
    this.to = this.from + span;
  }

  // The time at `x` stays where it is.
  zoom(factor, x = this.width / 2) {
    const span = Math.max(this.span / factor, 20);
    const from = this.time(x) - (span * x) / this.width;
    this.show(from, from + span);
  }

  pan(pixels) {
    this.show(this.time(pixels), this.time(this.width + pixels));
  }

  ticks() {
    const step = TICK_STEPS.find((size) => (size / this.span) * this.width >= 90) ?? this.span;
    const ticks = [];
    for (let time = Math.ceil(this.from / step) * step; time <= this.to; time += step) {
      ticks.push(time);
    }
    return ticks;
  }
}

// Gives each track its `from` and `to`, and turns its phases into {from, to, state}.
function measureTracks(tracks, duration) {
  for (const track of tracks) {
    track.to = track.ended ?? duration;
    track.phases = track.phases.map(([from, state], i, phases) => ({
      from,
      to: phases[i + 1]?.[0] ?? track.to,
      state,
    }));
    track.from = track.phases[0].from;
  }
}

// Rows in which no two tracks overlap, as few as there can be. `tracks` are in order of beginning.
function packRows(tracks) {
  const byEnd = tracks.toSorted((a, b) => a.to - b.to);
  const rowOf = new Map();
  const rows = [];
  let next = 0;
  for (const track of tracks) {
    const row = byEnd[next].to < track.from ? rowOf.get(byEnd[next++]) : rows.push([]) - 1;
    rows[row].push(track);
    rowOf.set(track, row);
  }
  return rows;
}

// Those of a row's tracks that touch a stretch of time.
function tracksBetween(row, from, to) {
  return row.slice(
    firstIndex(row, (track) => track.to >= from),
    firstIndex(row, (track) => track.from > to),
  );
}

// How many tracks are in one of `states`: a [time, count] for the start and for each change.
function countOverTime(tracks, states) {
  const changes = new Map([[0, 0]]);
  const add = (time, change) => changes.set(time, (changes.get(time) ?? 0) + change);
  for (const track of tracks) {
    for (const phase of track.phases) {
      if (!states.includes(phase.state)) continue;
      add(phase.from, 1);
      if (phase !== track.phases.at(-1) || 'ended' in track) add(phase.to, -1);
    }
  }
  let count = 0;
  return [...changes].sort(([a], [b]) => a - b).map(([time, change]) => [time, (count += change)]);
}

// The most that a count reaches in a stretch of time, so that no spike falls between two pixels.
function peakBetween(points, from, to) {
  let peak = 0;
  let i = Math.max(0, firstIndex(points, ([time]) => time > from) - 1);
  for (; i < points.length && points[i][0] <= to; i++) peak = Math.max(peak, points[i][1]);
  return peak;
}
