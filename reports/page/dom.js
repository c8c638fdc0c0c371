// Small tools that the other scripts share.

// Makes an element from "tag.class.class". Strings among the children become text and never markup,
// and children that are false or missing are dropped.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

const withProps = Object.assign;

function button(text, title, onclick) {
  return withProps(el('button', text), {type: 'button', title, onclick});
}

function searchBox(placeholder, oninput) {
  return withProps(el('input'), {type: 'search', placeholder, ariaLabel: placeholder, oninput});
}

// A square of the colour that the style sheet gives to `state`.
function swatch(state) {
  const square = el('i.swatch');
  square.style.background = `var(--${state})`;
  return square;
}

function card(title, ...children) {
  return el('section.card', el('h2', title), children);
}

// Whether a text has every word of `query`, in any case.
function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

function formatCount(count) {
  return count.toLocaleString('en');
}

function plural(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

// As scenarios write durations: "1h2m3.5s".
function formatTime(milliseconds) {
  let rest = Math.round(milliseconds);
  if (rest > 0 && rest < 1000) return `${rest}ms`;
  let text = '';
  for (const [unit, size] of [
    ['d', 86400e3],
    ['h', 3600e3],
    ['m', 60e3],
  ]) {
    if (rest >= size) text += Math.floor(rest / size) + unit;
    rest %= size;
  }
  return rest > 0 || !text ? `${text}${rest / 1000}s` : text;
}

// The same from seconds, with no more digits than a summary needs.
function formatSeconds(seconds) {
  const step = seconds >= 60 ? 1000 : seconds >= 1 ? 100 : 1;
  return formatTime(Math.round((seconds * 1000) / step) * step);
}

// The first index whose item passes `test`, given that all after it pass too.
function firstIndex(items, test) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Runs `work` before the next frame, once however often it is asked for.
function oncePerFrame(work) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      work();
    });
  };
}
