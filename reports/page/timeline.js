// The timeline card: lanes on one scale of time, and the pointer and keys that move it.

class Timeline {
  // `reveal` is given the name of a runner or pod that the reader clicks.
  constructor(data, failures, reveal) {
    for (const tracks of [data.steps, data.faults, data.jobs, data.runners, data.pods]) {
      measureTracks(tracks, data.duration);
    }
    withProps(this, {data, reveal, scale: new TimeScale(data.duration)});
    this.repaint = oncePerFrame(() => this.paint());
    this.makeLanes(failures.map(({virtualSeconds, message}) => [virtualSeconds * 1000, message]));
    this.search = searchBox('Filter by name, scale set or result', () => this.filter());
    this.range = el('span.range.muted');
    this.tip = withProps(el('.tip'), {hidden: true});
    this.cursor = withProps(el('.cursor'), {hidden: true});
    this.board = withProps(
      el(
        '.lanes',
        this.lanes.map((lane) => lane.element),
        this.cursor,
      ),
      {
        tabIndex: 0,
        onkeydown: (event) => this.press(event),
      },
    );
    this.element = card('Timeline', this.toolbar(), this.board, this.footnote(), this.tip);
    for (const lane of this.lanes) this.listen(lane);
    new ResizeObserver(this.repaint).observe(this.board);
    this.filter();
  }

  makeLanes(failures) {
    const {data, repaint} = this;
    const steps = new TrackLane('Steps', [], repaint);
    steps.setRows([data.steps]);
    const faults = new TrackLane('Faults', [], repaint);
    faults.setTracks(data.faults);
    this.chart = new ChartLane();
    this.jobs = new TrackLane(
      'Jobs',
      ['queued', 'assigned', 'running', 'failed', 'canceled'],
      repaint,
    );
    this.runners = new TrackLane('Runners', ['offline', 'idle', 'busy'], repaint);
    this.pods = new TrackLane(
      'Pods',
      ['unscheduled', 'starting', 'running', 'terminating', 'succeeded', 'failed'],
      repaint,
    );
    this.lanes = [
      new AxisLane('Virtual time'),
      steps,
      failures.length && new MarkLane('Failure', failures, 'failed'),
      data.faults.length && faults,
      data.strikes.length && new MarkLane('Faults strike', data.strikes, 'active'),
      data.errors.length && new MarkLane('Errors logged', data.errors, 'failed'),
      data.jobs.length + data.runners.length && this.chart,
      ...['jobs', 'runners', 'pods'].map((sort) => data[sort].length && this[sort]),
    ].filter(Boolean);
  }

  toolbar() {
    const {scale} = this;
    this.moves = [
      {text: '←', key: 'ArrowLeft', title: 'Earlier', move: () => scale.pan(-scale.width / 4)},
      {text: '→', key: 'ArrowRight', title: 'Later', move: () => scale.pan(scale.width / 4)},
      {text: '−', key: '-', title: 'Zoom out', move: () => scale.zoom(1 / 2)},
      {text: '+', key: '+', title: 'Zoom in', move: () => scale.zoom(2)},
      {text: 'All', key: '0', title: 'Show the whole run', move: () => scale.show(0, scale.limit)},
    ];
    return el(
      '.toolbar',
      this.search,
      this.range,
      this.moves.map(({text, title, move}) =>
        button(text, title, () => {
          move();
          this.repaint();
        }),
      ),
    );
  }

  footnote() {
    const leftOut = (count, noun) =>
      count > 0 &&
      el('p.notice', `The last ${plural(count, noun)} are left out; --trace has them.`);
    return [
      leftOut(this.data.strikesLeftOut, 'strike'),
      leftOut(this.data.errorsLeftOut, 'error'),
      el(
        'p.hint',
        'Drag across a stretch, or Ctrl-scroll, to zoom. Shift-scroll to move. ' +
          'Click a bar for its objects.',
      ),
    ];
  }

  filter() {
    const matches = matcher(this.search.value);
    const [jobs, runners, pods] = [this.data.jobs, this.data.runners, this.data.pods].map(
      (tracks) =>
        tracks.filter(({name, group, runner = '', remark}) =>
          matches(`${name} ${group} ${runner} ${remark}`),
        ),
    );
    this.jobs.setTracks(jobs);
    this.runners.setTracks(runners);
    this.pods.setTracks(pods);
    this.chart.setTracks(jobs, runners, this.data.duration);
    this.repaint();
  }

  paint() {
    if (!this.board.isConnected) return;
    const colours = new Map();
    const colour = (name) => {
      // Only a property that uses a variable gives its colour in the present theme.
      if (!colours.has(name)) {
        this.cursor.style.color = `var(--${name})`;
        colours.set(name, getComputedStyle(this.cursor).color);
      }
      return colours.get(name);
    };
    const {scale} = this;
    scale.width = Math.max(1, this.lanes[0].viewport.clientWidth);
    for (const lane of this.lanes) lane.repaint(scale, colour);
    const [from, to] = [scale.from, scale.to].map((time) => Math.min(time, this.data.duration));
    const show = scale.span < 60e3 ? formatTime : (time) => formatSeconds(time / 1000);
    this.range.textContent = `${show(from)} to ${show(to)}`;
  }

  press(event) {
    const wanted = this.moves.find(({key}) => key === event.key);
    if (!wanted || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    wanted.move();
    this.repaint();
  }

  listen(lane) {
    const {canvas} = lane;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.dragFrom = event.offsetX;
    };
    canvas.onpointermove = (event) => this.hover(lane, event);
    canvas.onpointerup = (event) => this.release(lane, event);
    canvas.onpointerleave = () => this.leave();
    canvas.addEventListener('wheel', (event) => this.wheel(event), {passive: false});
  }

  leave() {
    this.dragFrom = undefined;
    this.tip.hidden = this.cursor.hidden = true;
  }

  hover(lane, {offsetX, offsetY, clientX, clientY}) {
    const x = Math.min(Math.max(offsetX, 0), this.scale.width);
    const from = this.dragFrom ?? x;
    this.cursor.hidden = false;
    this.cursor.style.left = `${lane.viewport.offsetLeft + Math.min(from, x)}px`;
    this.cursor.style.width = `${Math.abs(x - from)}px`;

    const tips = from === x ? lane.describe(this.scale, x, offsetY) : [];
    this.tip.replaceChildren(...tips);
    this.tip.hidden = tips.length === 0;
    const beside = (at, size, room) =>
      Math.max(0, at + size + 30 < room ? at + 14 : at - size - 14);
    this.tip.style.left = `${beside(clientX, this.tip.offsetWidth, innerWidth)}px`;
    this.tip.style.top = `${beside(clientY, this.tip.offsetHeight, innerHeight)}px`;
  }

  release(lane, {offsetX, offsetY}) {
    const {scale, dragFrom} = this;
    if (dragFrom === undefined) return;
    this.leave();
    if (Math.abs(offsetX - dragFrom) > REACH) {
      scale.show(scale.time(Math.min(dragFrom, offsetX)), scale.time(Math.max(dragFrom, offsetX)));
      return this.repaint();
    }
    const [track] = lane.tracksAt(scale, offsetX, offsetY);
    const name = lane === this.runners || lane === this.pods ? track?.name : track?.runner;
    if (name) this.reveal(name);
  }

  // Plain scrolling is left to the page. A pinch arrives as Ctrl and the wheel.
  wheel(event) {
    if (event.ctrlKey || event.metaKey) {
      this.scale.zoom(Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 100), event.offsetX);
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.scale.pan(event.deltaX || event.deltaY);
    } else {
      return;
    }
    event.preventDefault();
    this.tip.hidden = true;
    this.repaint();
  }
}
