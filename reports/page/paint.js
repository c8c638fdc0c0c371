// The lanes of the timeline. Each paints one canvas, and says what is at a point of it.

const ROW_HEIGHT = 18;
const REACH = 4; // How many pixels the pointer may miss by.
const MAX_TIPS = 6;

function firstFew(items, view) {
  const more = items.length - MAX_TIPS;
  return [
    ...items.slice(0, MAX_TIPS).map(view),
    ...(more > 0 ? [el('.muted', `${more} more`)] : []),
  ];
}

class Lane {
  constructor(title, states = []) {
    this.heading = el('b', title);
    this.label = el(
      '.lane-label',
      this.heading,
      el(
        '.legend',
        states.map((state) => el('span', swatch(state), state)),
      ),
    );
    this.canvas = withProps(el('canvas'), {role: 'img', ariaLabel: title});
    this.content = el('div', this.canvas);
    this.viewport = el('.lane-view', this.content);
    this.element = el('.lane', this.label, this.viewport);
    this.height = ROW_HEIGHT;
  }

  // `colour` gives the style sheet's colour for a name.
  repaint(scale, colour) {
    const ratio = devicePixelRatio;
    withProps(this.canvas, {width: scale.width * ratio, height: this.height * ratio});
    withProps(this.canvas.style, {width: `${scale.width}px`, height: `${this.height}px`});
    const pen = this.canvas.getContext('2d');
    pen.scale(ratio, ratio);
    withProps(pen, {font: '11px system-ui, sans-serif', textBaseline: 'middle'});
    pen.fillStyle = colour('grid');
    for (const time of scale.ticks()) pen.fillRect(Math.round(scale.x(time)), 0, 1, this.height);
    this.paint(pen, scale, colour);
  }

  tracksAt() {
    return [];
  }

  describe() {
    return [];
  }
}

class AxisLane extends Lane {
  paint(pen, scale, colour) {
    pen.fillStyle = colour('muted');
    for (const time of scale.ticks()) {
      const [text, x] = [formatTime(time), scale.x(time) + 4];
      if (x + pen.measureText(text).width <= scale.width) pen.fillText(text, x, this.height / 2);
    }
  }
}

// Instants, each a [time, text].
class MarkLane extends Lane {
  constructor(title, marks, state) {
    super(title);
    withProps(this, {marks, state});
  }

  between(from, to) {
    return this.marks.slice(
      firstIndex(this.marks, ([time]) => time >= from),
      firstIndex(this.marks, ([time]) => time > to),
    );
  }

  paint(pen, scale, colour) {
    pen.fillStyle = colour(this.state);
    const columns = this.between(scale.from, scale.to).map(([time]) => Math.round(scale.x(time)));
    for (const x of new Set(columns)) pen.fillRect(x, 2, 2, this.height - 4);
  }

  describe(scale, x) {
    return firstFew(this.between(scale.time(x - REACH), scale.time(x + REACH)), ([time, text]) =>
      el('div', el('b', formatTime(time)), ' ', text),
    );
  }
}

class ChartLane extends Lane {
  constructor() {
    super('Jobs and runners');
    this.height = 130;
  }

  setTracks(jobs, runners, duration) {
    this.duration = duration;
    this.series = [
      {name: 'runners online', state: 'idle', points: countOverTime(runners, ['idle', 'busy'])},
      {name: 'runners busy', state: 'busy', points: countOverTime(runners, ['busy'])},
      {name: 'jobs waiting', state: 'queued', points: countOverTime(jobs, ['queued', 'assigned'])},
    ];
    this.label.lastChild.replaceChildren(
      ...this.series.map(({name, state}) => el('span', swatch(state), name)),
    );
  }

  paint(pen, scale, colour) {
    const top = Math.max(
      1,
      ...this.series.map(({points}) => peakBetween(points, scale.from, scale.to)),
    );
    const y = (count) => this.height - 1 - (count / top) * (this.height - 16);
    const right = Math.min(scale.width, scale.x(this.duration));
    pen.fillStyle = colour('grid');
    pen.fillRect(0, y(top), scale.width, 1);
    pen.fillStyle = colour('muted');
    pen.fillText(formatCount(top), 4, 7);
    for (const [depth, {state, points}] of this.series.entries()) {
      pen.beginPath();
      for (let x = 0; x <= right; x++) {
        pen.lineTo(x, y(peakBetween(points, scale.time(x), scale.time(x + 1))));
      }
      // The first line is the widest, so that it still shows where the others lie on it.
      const lineWidth = depth === 0 ? 3 : 1.5;
      withProps(pen, {
        strokeStyle: colour(state),
        fillStyle: colour(state),
        lineWidth,
        lineJoin: 'round',
      });
      pen.stroke();
      pen.lineTo(right, y(0));
      pen.lineTo(0, y(0));
      pen.globalAlpha = 0.12;
      pen.fill();
      pen.globalAlpha = 1;
    }
  }

  describe(scale, x) {
    const time = scale.time(x);
    return [
      el(
        'div',
        el('b', formatTime(time)),
        this.series.map(({name, state, points}) =>
          el('div', swatch(state), `${name}: ${formatCount(peakBetween(points, time, time))}`),
        ),
      ),
    ];
  }
}

function trackTip(track) {
  const phaseLine = ({from, to, state}) =>
    el('div', swatch(state), `${state} from ${formatTime(from)} for ${formatTime(to - from)}`);
  return el(
    'div',
    el('b', track.name),
    ' ',
    el('span.muted', track.group),
    track.runner && el('div', `on ${track.runner}`),
    firstFew(track.phases, phaseLine),
    track.remark && el('div', track.remark),
  );
}

// Bars in rows. Many rows are squeezed to fit, until the reader expands the lane to scroll it.
class TrackLane extends Lane {
  constructor(title, states, repaint) {
    super(title, states);
    this.title = title;
    this.expanded = false;
    this.toggle = button('Expand', 'Show each row at full height', () => {
      this.expanded = !this.expanded;
      this.setRows(this.rows);
      repaint();
    });
    this.label.append(this.toggle);
    this.viewport.onscroll = repaint;
  }

  setTracks(tracks) {
    this.heading.replaceChildren(this.title, ' ', el('span.muted', formatCount(tracks.length)));
    this.setRows(tracks.length <= 8 ? tracks.map((track) => [track]) : packRows(tracks));
  }

  setRows(rows) {
    const [fullHeight, squeezed, expanded] = [rows.length * ROW_HEIGHT, 150, 400];
    this.rows = rows;
    this.rowHeight = this.expanded ? ROW_HEIGHT : Math.min(ROW_HEIGHT, squeezed / rows.length);
    this.height = Math.min(fullHeight, this.expanded ? expanded : squeezed);
    this.content.style.height = `${this.expanded ? fullHeight : this.height}px`;
    this.viewport.style.height = `${this.height}px`;
    withProps(this.toggle, {
      hidden: fullHeight <= squeezed,
      textContent: this.expanded ? 'Fit' : 'Expand',
    });
  }

  rowAt(y) {
    return Math.floor((y + this.viewport.scrollTop) / this.rowHeight);
  }

  paint(pen, scale, colour) {
    const height = Math.max(
      1,
      this.rowHeight >= 4 ? Math.floor(this.rowHeight) - 1 : Math.ceil(this.rowHeight),
    );
    const failures = [];
    const last = Math.min(this.rows.length - 1, this.rowAt(this.height));
    for (let row = this.rowAt(0); row <= last; row++) {
      const y = Math.floor(row * this.rowHeight - this.viewport.scrollTop);
      // Of the rows that share a line of pixels, only the last would show.
      const hidden =
        row < last && Math.floor((row + 1) * this.rowHeight - this.viewport.scrollTop) === y;
      for (const track of tracksBetween(this.rows[row], scale.from, scale.to)) {
        if (!hidden) this.paintTrack(pen, scale, colour, track, y, height);
        if (/^(failed|canceled)/.test(track.remark)) failures.push([track, y]);
      }
    }
    for (const [track, y] of failures) {
      pen.fillStyle = colour(track.remark.split(':')[0]);
      pen.fillRect(scale.x(track.to) - 3, y, 4, Math.max(height, 3));
    }
  }

  paintTrack(pen, scale, colour, track, y, height) {
    const x = (time) => Math.round(Math.min(Math.max(scale.x(time), -2), scale.width + 2));
    const [left, right] = [x(track.from), x(track.to)];
    for (const {from, to, state} of track.phases) {
      pen.fillStyle = colour(state);
      pen.fillRect(x(from), y, Math.max(1, x(to) - x(from)), height);
    }
    if (height < 3 || right - left < 6) return;
    pen.clearRect(right - 1, y, 1, height);
    if (height < 12 || pen.measureText(track.name).width > right - left - 8) return;
    pen.fillStyle = colour('on-bar');
    pen.fillText(track.name, left + 5, y + height / 2 + 1);
  }

  tracksAt(scale, x, y) {
    return tracksBetween(
      this.rows[this.rowAt(y)] ?? [],
      scale.time(x - REACH),
      scale.time(x + REACH),
    );
  }

  describe(scale, x, y) {
    return firstFew(this.tracksAt(scale, x, y), trackTip);
  }
}
