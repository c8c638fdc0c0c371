// Objects, and changes to them, as YAML.

function yamlScalar(value) {
  const plain =
    typeof value === 'string' &&
    /^[a-z][\w./-]*$/i.test(value) &&
    !/^(true|false|null|yes|no|on|off|y|n)$/i.test(value);
  return plain ? value : JSON.stringify(value);
}

function isBlock(value) {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function yamlLines(value) {
  if (value === undefined) return [];
  if (!isBlock(value)) return [yamlScalar(value)];
  if (Array.isArray(value)) {
    return value.flatMap((item) => yamlLines(item).map((line, i) => (i ? '  ' : '- ') + line));
  }
  return Object.entries(value).flatMap(([key, member]) => {
    if (!isBlock(member)) return `${yamlScalar(key)}: ${yamlScalar(member)}`;
    const indent = Array.isArray(member) ? '' : '  ';
    return [`${yamlScalar(key)}:`, ...yamlLines(member).map((line) => indent + line)];
  });
}

// The lines that both sides begin and end with are shown once, unmarked.
function differenceView({path, before, after}) {
  const removed = yamlLines(before);
  const added = yamlLines(after);
  const [head, tail] = [[], []];
  while (removed.length && removed[0] === added[0]) {
    head.push(removed.shift());
    added.shift();
  }
  while (removed.length && removed.at(-1) === added.at(-1)) {
    tail.unshift(removed.pop());
    added.pop();
  }
  const show = (selector, lines) => lines.map((line) => el(selector, line));
  return el(
    '.difference',
    el('.path', path),
    el('.lines', show('div', head), show('del', removed), show('ins', added), show('div', tail)),
  );
}

// Folded, and rendered only once it is opened.
function objectView(summary, json) {
  const details = el('details', el('summary', summary));
  const render = () => details.append(el('pre', yamlLines(JSON.parse(json)).join('\n')));
  details.addEventListener('toggle', render, {once: true});
  return details;
}
