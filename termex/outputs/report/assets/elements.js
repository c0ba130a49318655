// Building blocks. Users' text reaches the page only as text nodes and attribute values.

const byId = (id) => document.getElementById(id);

// Children may be nested in arrays. One that is left out is false, null or undefined.
const present = (children) => children.flat(Infinity).filter(Boolean);

function element(tag, attributes = {}, ...children) {
  const space = ["svg", "polygon", "polyline"].includes(tag) ? "2000/svg" : "1999/xhtml";
  const made = document.createElementNS(`http://www.w3.org/${space}`, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== null) made.setAttribute(name, value);
  }
  made.append(...present(children));
  return made;
}

const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, children);
const hint = (tag, text) => element(tag, { class: "hint" }, text);
const item = (...children) => element("li", {}, children);
const titled = (title, ...children) => [element("h3", {}, title), children];

function bar(share) {
  const fill = element("span", { class: "fill" });
  fill.style.width = `${100 * share}%`;
  return element("span", { class: "track" }, fill);
}

// A name such as late_card_payment may wrap after its underscores.
const wrappable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, element("wbr")]);

function figures(pairs, attributes = {}) {
  const figure = ([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  return element("dl", { class: "figures", ...attributes }, pairs.filter(Boolean).map(figure));
}

function barRow(name, share, value) {
  const label = element("bdi", { class: "name" }, wrappable(name));
  return [label, bar(share), element("span", { class: "value" }, value)];
}

// Exports often hold "&gt;" for ">". Only the entity itself is parsed, and only for its text.
const withoutEntities = (text) =>
  text.replace(/&#?\w+;/g, (entity) => {
    const { body } = new DOMParser().parseFromString(`<p>${entity}`, "text/html");
    return body.textContent;
  });

// The apostrophe keeps a spreadsheet from running a cell, and termex removes it again.
function csvFile(lines) {
  const cell = (text) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  return `\ufeff${lines.map((line) => `${line.map(cell)}\r\n`).join("")}`;
}

// The names of the files that have changed since they were downloaded.
const unsaved = new Set();

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: name }).click();
  unsaved.delete(name);
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
const decimals = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })
  .format;
const brief = (value) => (value >= 100 ? whole(value) : rounded(value));
const percent = (share) => {
  if (share > 0 && share < 1e-4) return "<0.01%";
  return `${(100 * share).toFixed(share % 1 === 0 ? 0 : share < 0.001 ? 2 : 1)}%`;
};
const plural = (count, noun) => (count === 1 ? noun : `${noun}s`);
const counted = (count, noun) => `${whole(count)} ${plural(count, noun)}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const alphabetical = new Intl.Collator("en", { numeric: true }).compare;

// Searches pass over case, and take "top up", "top-up", "top_up" and "topup" alike.
const searchable = (text) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();

// Terms are listed in the singular, so a word is also sought without its ending.
function searchPattern(query) {
  const loose = (word) => [...word].map((c) => c.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")).join(" ?");
  const forms = (word) => {
    const endings = [[/(?<=..)s$/, ""], [/(?<=..)es$/, ""], [/ies$/, "y"]];
    const singulars = endings.map((ending) => word.replace(...ending));
    return `(?:${loose(word)}|(?:${singulars.map(loose).join("|")})(?= |$))`;
  };
  return new RegExp(searchable(query).split(" ").map(forms).join(" ?"), "m");
}

const controlsOf = (item) => [...(item?.querySelectorAll("button, input") ?? [])];

function stopAt(list, focused) {
  for (const item of list.children) {
    for (const control of controlsOf(item)) control.tabIndex = item.contains(focused) ? 0 : -1;
  }
}

const followFocus = (event) => stopAt(event.currentTarget, event.target);

// A list is one stop for the Tab key, and the arrow keys move among the controls of its items.
function drawList(list, items) {
  list.replaceChildren(...items);
  list.onkeydown = (event) => {
    const item = event.target.closest("li, tr");
    const next = {
      ArrowDown: item.nextElementSibling,
      ArrowUp: item.previousElementSibling,
      Home: list.firstElementChild,
      End: list.lastElementChild,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    controlsOf(next)[controlsOf(item).indexOf(event.target)]?.focus();
  };
  list.addEventListener("focusin", followFocus);
  stopAt(list, list.firstElementChild);
  return list;
}
