// The page of one scenario.

const STAGE_NAMES = {
  atMaxRunners: 'at maxRunners',
  assignment: 'assignment',
  listener: 'listener',
  runnerSet: 'runner set',
  podCreation: 'pod creation',
  scheduling: 'scheduling',
  startup: 'image and start',
  connecting: 'connecting',
};

function titleOf(result) {
  return result.variant ? `${result.name} [${result.variant}]` : result.name;
}

function badge(status) {
  return el(`span.badge.${status}`, status);
}

function failureCard(failure, status) {
  const place = failure.line ? `${failure.file}:${failure.line}` : failure.file;
  const when = failure.step && ` ${failure.step}, at ${formatSeconds(failure.virtualSeconds)}`;
  const entry = (term, lines) =>
    lines.some(Boolean) && [
      el('dt', term),
      el(
        'dd',
        lines.map((line) => el('pre', line)),
      ),
    ];
  return el(
    `section.card.failure.${status}`,
    el('h2', failure.message),
    el('p.muted', el('code', place), when),
    el(
      'dl',
      entry('Expected', [failure.expected]),
      entry('Found', [failure.found]),
      entry('Closest', failure.closest),
      entry('Last errors', failure.lastErrors),
    ),
  );
}

// Each link in the chain of causes gets a line.
function findingView(finding) {
  const heading = el(
    '.toolbar',
    el('span.tag', finding.id),
    el('b', finding.object),
    finding.count > 1 && el('span.muted', `${formatCount(finding.count)} times`),
  );
  const {symptom, causes, origin, remedy} = finding;
  const causeLine = ({message}, index) => {
    const start = index === 0 ? `${symptom.message}:` : 'because';
    return el('p', `${start} ${message}${index === causes.length - 1 ? '.' : ','}`);
  };
  return el(
    '.finding',
    heading,
    causes.map(causeLine),
    origin.length > 0 &&
      el('p', `It began when ${origin.map(({message}) => message).join(', because ')}.`),
    el('p', el('b', 'Remedy: '), `${remedy.message}.`),
  );
}

function latencyCard(latency) {
  const stages = Object.entries(STAGE_NAMES)
    .map(([key, name]) => ({key, name, mean: latency.stages[key]}))
    .filter(({mean}) => mean >= 0.0005);
  const total = stages.reduce((sum, {mean}) => sum + mean, 0);
  const segment = ({key, name, mean}) => {
    const part = withProps(swatch(key), {title: name});
    part.style.flexGrow = (mean / total) * 100;
    return part;
  };
  const figure = (key) => el('.figure', el('b', formatSeconds(latency[key])), el('small', key));
  const label = ({key, name, mean}) =>
    el('span', swatch(key), `${name} `, el('b', formatSeconds(mean)));
  return card(
    [
      'Simulated wait for a runner ',
      el('span.muted', `${plural(latency.count, 'job')} started; stages are means`),
    ],
    el(
      '.latency',
      ['p50', 'p95', 'p99', 'max'].map(figure),
      el('.stages', el('.stack', stages.map(segment)), el('.legend', stages.map(label))),
    ),
  );
}

function recordedWaitsCard(waits) {
  const figure = (key, side) =>
    el('.figure', el('b', formatSeconds(waits[side][key])), el('small', `${side} ${key}`));
  return card(
    ['Recorded and simulated wait ', el('span.muted', plural(waits.jobs, 'replayed job'))],
    el('.latency', ['p50', 'p95'].flatMap((key) => [figure(key, 'recorded'), figure(key, 'simulated')])),
  );
}

// A scenario's timeline stays packed until its page is opened.
async function unpackTimeline(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Response(text).json();
}

class ScenarioPage {
  constructor(result) {
    this.result = result;
    this.findings = result.findings.map(findingView);
    const subject = result.legacyChart ? `legacy chart ${result.legacyChart}` : `ARC ${result.arc}`;
    const facts =
      result.digest &&
      ` ${subject} · seed ${result.seed} · ` +
        `${formatSeconds(result.virtualSeconds)} virtual in ${formatSeconds(result.wallSeconds)} wall`;
    this.element = el(
      'article',
      el('h1', badge(result.status), titleOf(result)),
      el('p.muted', el('code', result.file), facts),
      (result.real?.binaries ?? []).map((binary) =>
        el('p.muted', `Real ${binary.program}: `, el('code', binary.path), ` (sha256 ${binary.sha256})`),
      ),
      result.real?.charts && el('p.muted', 'Real charts: ', el('code', result.real.charts)),
      result.knownFailures.map((reason) => el('p.notice', el('b', 'Known failure: '), reason)),
      result.notes.map((note) => el('p.notice', note)),
      result.warnings.map(({message}) => el('p.notice', el('b', 'Warning: '), message)),
      result.failures.map((failure) => failureCard(failure, result.status)),
      this.findings.length > 0 && card('Findings', this.findings),
      result.latency.count > 0 && latencyCard(result.latency),
      result.recordedWaits && recordedWaitsCard(result.recordedWaits),
    );
  }

  async addHistory(packed) {
    const loading = this.element.appendChild(el('p.muted', 'Unpacking the timeline…'));
    const data = await unpackTimeline(packed);
    const objects = new ObjectBrowser(data);
    this.timeline = new Timeline(data, this.result.failures, (name) => objects.reveal(name));
    loading.replaceWith(this.timeline.element, objects.element);
    this.result.findings.forEach(({object}, index) => {
      if (objects.matching(object).length === 0) return;
      this.findings[index].firstChild.append(
        button('History', 'Show the writes to this object', () => objects.reveal(object)),
      );
    });
  }
}
