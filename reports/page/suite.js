// The whole page: its header, the list of scenarios, and the overview. The fragment of the address
// says which scenario is open, so that it can be linked to.

const STATUSES = ['failed', 'invalid', 'passed'];

function linkTo(result, ...children) {
  return withProps(el('a', children), {href: `#${result.number}`});
}

function overviewRow(result) {
  const ran = (seconds) => result.digest && formatSeconds(seconds);
  const {count, p95} = result.latency;
  const findings = [...new Set(result.findings.map(({id}) => id))];
  if (result.knownFailures.length) findings.push('known failure');
  return el(
    'tr',
    el('td', badge(result.status)),
    el('td', linkTo(result, titleOf(result)), el('small', result.failures[0]?.message)),
    el('td', result.arc),
    el(
      'td',
      findings.map((id) => el('span.tag', id)),
    ),
    el('td.number', count > 0 && formatCount(count)),
    el('td.number', count > 0 && formatSeconds(p95)),
    el('td.number', ran(result.virtualSeconds)),
    el('td.number', ran(result.wallSeconds)),
  );
}

function overview(results, unfinished) {
  const headings = [
    ['Result', 'Scenario', 'ARC', 'Findings'].map((text) => el('th', text)),
    ['Jobs started', 'Simulated p95 wait', 'Virtual time', 'Wall time'].map((text) =>
      el('th.number', text),
    ),
  ];
  const release = ({arc}) => el('span.muted', ` ${arc}`);
  return el(
    'article',
    el('h1', plural(results.length, 'result')),
    el(
      '.card.scrolls',
      el('table', el('thead', el('tr', headings)), el('tbody', results.map(overviewRow))),
    ),
    unfinished.length > 0 &&
      card(
        'Not finished when the run was interrupted',
        unfinished.map((result) => el('div', titleOf(result), release(result))),
      ),
  );
}

class SuitePage {
  constructor({scenarios, unfinished}) {
    scenarios.forEach((result, index) => (result.number = index + 1));
    withProps(this, {scenarios, unfinished, status: ''});
    this.alone = scenarios.length === 1 && unfinished.length === 0;
    this.search = searchBox('Find a scenario or finding', () => this.filter());
    this.list = el('.scenarios');
    this.filters = STATUSES.map((status) => this.statusFilter(status)).filter(Boolean);
    const interrupted =
      unfinished.length > 0 &&
      el('span.badge.invalid', `interrupted: ${unfinished.length} unfinished`);
    document.querySelector('header').append(
      el(
        '.toolbar',
        el('span.brand', 'arcsim'),
        this.filters,
        interrupted,
        el('span.spacer'),
        !this.alone && withProps(el('a', 'All results'), {href: '#all'}),
        button('◐', 'Switch between light and dark', () => this.switchTheme()),
      ),
    );
    document.querySelector('nav').append(this.search, this.list);
    document.body.classList.toggle('alone', this.alone);
    document.title = `arcsim: ${this.filters.map((filter) => filter.textContent).join(', ')}`;

    this.darkness = matchMedia('(prefers-color-scheme: dark)');
    this.darkness.onchange = () => this.page?.timeline?.repaint();
    addEventListener('hashchange', () => this.open());
    this.filter();
  }

  statusFilter(status) {
    const count = this.scenarios.filter((result) => result.status === status).length;
    const filter = button(`${formatCount(count)} ${status}`, `Show only those ${status}`, () => {
      this.status = this.status === status ? '' : status;
      for (const other of this.filters) other.ariaPressed = other === filter && this.status !== '';
      this.filter();
    });
    return count > 0 && withProps(filter, {className: `badge ${status}`, ariaPressed: false});
  }

  switchTheme() {
    const {style} = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === 'dark' : this.darkness.matches;
    style.colorScheme = dark ? 'light' : 'dark';
    this.page?.timeline?.repaint();
  }

  filter() {
    const matches = matcher(this.search.value);
    const words = (result) =>
      [titleOf(result), result.file, result.arc, result.findings.map(({id}) => id)].join(' ');
    this.shown = this.scenarios
      .filter((result) => (!this.status || result.status === this.status) && matches(words(result)))
      .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
    this.list.replaceChildren(
      el(
        'div',
        this.shown.map((result) =>
          linkTo(
            result,
            withProps(el(`i.sign.${result.status}`), {title: result.status}),
            el(
              'span',
              result.name,
              el('small', [result.variant, result.arc].filter(Boolean).join(' · ')),
            ),
          ),
        ),
      ),
    );
    if (this.page) this.markOpen();
    else this.open();
  }

  markOpen() {
    for (const link of this.list.querySelectorAll('a')) {
      link.ariaCurrent = link.hash === location.hash ? 'page' : null;
    }
  }

  open() {
    const number = this.alone ? 1 : Number(location.hash.slice(1));
    const result = this.scenarios[number - 1];
    this.page = result && new ScenarioPage(result);
    const main = document.querySelector('main');
    main.replaceChildren(this.page?.element ?? overview(this.shown, this.unfinished));
    main.scrollTop = 0;
    this.markOpen();
    const packed = document.getElementById(`timeline-${number - 1}`);
    if (packed) this.page.addHistory(packed.textContent);
  }
}

new SuitePage(JSON.parse(document.getElementById('results').textContent));
