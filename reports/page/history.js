// The list of a scenario's objects, and the writes to the one that is picked.

const OBJECT_ROW_HEIGHT = 44;
const LEADING_KINDS = [
  'AutoscalingRunnerSet',
  'AutoscalingListener',
  'EphemeralRunnerSet',
  'EphemeralRunner',
  'Pod',
];

function objectPath(object) {
  return object.namespace ? `${object.namespace}/${object.name}` : object.name;
}

function revisionDetail(change, detail) {
  if (!detail) return null;
  if (change === 'created') return objectView('The object as created', detail);
  const differences = JSON.parse(detail);
  if (differences.length) return differences.map(differenceView);
  return el('p.muted', 'Only redacted values or bookkeeping changed.');
}

function revisionView([time, user, change, detail, leftOut]) {
  return [
    leftOut > 0 && el('li.gap', `${plural(leftOut, 'write')} left out to keep this page small`),
    el(
      `li.${change}`,
      el('.byline', el('b', formatTime(time)), ` ${change}`, user && [' by ', el('code', user)]),
      revisionDetail(change, detail),
    ),
  ];
}

class ObjectBrowser {
  constructor(timeline) {
    const rank = ({kind}) => LEADING_KINDS.indexOf(kind) + 1 || LEADING_KINDS.length + 1;
    this.objects = timeline.objects.toSorted((a, b) => rank(a) - rank(b));
    const kinds = [...new Set(this.objects.map((object) => object.kind))].sort();
    this.kind = withProps(
      el(
        'select',
        new Option('All kinds', ''),
        kinds.map((kind) => new Option(kind)),
      ),
      {ariaLabel: 'Kind', onchange: () => this.filter()},
    );
    this.search = searchBox('Find an object', () => this.filter());
    this.count = el('span.muted');
    this.rows = el('div');
    this.list = withProps(el('.object-list', this.rows), {
      tabIndex: 0,
      onscroll: oncePerFrame(() => this.renderRows()),
      onkeydown: (event) => this.step(event),
    });
    this.detail = el('.revisions');
    const abridged =
      timeline.abridgedObjects > 0 &&
      el(
        'p.notice',
        `To keep this page small, the first ${plural(timeline.abridgedObjects, 'object')} to be ` +
          'removed show only who created and removed them. --trace has every write.',
      );
    this.element = card(
      'Object history',
      el('.toolbar', this.search, this.kind, this.count),
      abridged,
      el('.browser', this.list, this.detail),
    );
    this.filter();
  }

  matching(query) {
    const matches = matcher(query);
    return this.objects.filter((object) => matches(`${object.kind} ${objectPath(object)}`));
  }

  // Brings the objects that `query` finds into view.
  reveal(query) {
    this.search.value = query;
    this.kind.value = '';
    this.filter();
    this.element.scrollIntoView({behavior: 'smooth'});
  }

  filter() {
    const kind = this.kind.value;
    this.shown = this.matching(this.search.value).filter((object) => !kind || object.kind === kind);
    this.count.textContent = plural(this.shown.length, 'object');
    this.rows.style.height = `${this.shown.length * OBJECT_ROW_HEIGHT}px`;
    this.list.scrollTop = 0;
    this.pick(0);
  }

  step(event) {
    const index = this.picked + ({ArrowDown: 1, ArrowUp: -1}[event.key] ?? NaN);
    if (!this.shown[index]) return;
    event.preventDefault();
    this.pick(index);
    this.rows.querySelector('.picked')?.scrollIntoView({block: 'nearest'});
  }

  pick(index) {
    this.picked = index;
    this.renderRows();
    const object = this.shown[index];
    this.detail.scrollTop = 0;
    if (!object) return this.detail.replaceChildren(el('p.muted', 'No object matches.'));
    this.detail.replaceChildren(
      el(
        'div',
        el('h3', el('span.muted', object.kind), ' ', objectPath(object)),
        el('ol', object.revisions.map(revisionView)),
        object.latest && objectView('The object at the end', object.latest),
      ),
    );
  }

  // Only the rows in and around the view exist.
  renderRows() {
    const first = Math.max(0, Math.floor(this.list.scrollTop / OBJECT_ROW_HEIGHT) - 10);
    this.rows.replaceChildren(
      ...this.shown.slice(first, first + 40).map((object, offset) => {
        const index = first + offset;
        const writes = object.revisions.reduce((sum, [, , , , leftOut]) => sum + 1 + leftOut, 0);
        const [, , lastChange] = object.revisions.at(-1);
        const facts = [object.kind, plural(writes, 'write'), lastChange === 'removed' && 'removed'];
        const row = el(
          index === this.picked ? '.object.picked' : '.object',
          el('div', object.name),
          el('small', facts.filter(Boolean).join(' · ')),
        );
        withProps(row.style, {
          top: `${index * OBJECT_ROW_HEIGHT}px`,
          height: `${OBJECT_ROW_HEIGHT}px`,
        });
        return withProps(row, {title: objectPath(object), onclick: () => this.pick(index)});
      }),
    );
  }
}
