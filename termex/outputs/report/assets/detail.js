// The panel for the chosen term or theme. In a narrow window it is a modal dialog, so it covers no focus.

const MOST_SPELLINGS = 12;
const GROUPS_OF_A_TERM_AT_FIRST = 5;
const RATE_WORDS = 10000;
const narrow = matchMedia("screen and (max-width: 960px)");
let chosen = null;
let opener = null; // the section and the entry that focus goes back to

function choose(entry, event) {
  const panel = byId("detail");
  const section = event.currentTarget.closest("main > section");
  if (section) opener = { section, control: event.currentTarget, entry };
  showDetail(entry);
  if (!panel.open) panel.showModal();
  const byKeys = event.detail === 0; // it counts a pointer's clicks
  panel.classList.toggle("by-keys", byKeys);
  panel.focus({ preventScroll: !byKeys });
}

function leaveDetail() {
  if (narrow.matches) byId("detail").close();
  byId("detail").classList.remove("by-keys");
  if (!opener) return;
  // A tick draws the charts again, and may take the term out of them.
  const { section, control, entry } = opener;
  const twin = section.querySelector(`[data-entry="${entry.number}"]`);
  const stand = twin ?? section.querySelector("[data-entry]") ?? byId("search");
  (control.isConnected ? control : stand).focus();
}

function showDetail(entry) {
  const panel = byId("detail");
  chosen = entry;
  for (const control of document.querySelectorAll("[data-entry]")) {
    control.setAttribute("aria-current", control.dataset.entry === `${entry?.number}`);
  }
  if (!entry) return panel.replaceChildren(hint("p", "No term is chosen."));
  panel.replaceChildren(...present(entry.isTheme ? themeDetail(entry) : termDetail(entry)));
  panel.scrollTop = 0;
}

function detailHeading(title, subtitle, ...controls) {
  return element(
    "div",
    { class: "heading" },
    element("div", {}, element("h2", {}, title), hint("p", wrappable(subtitle))),
    controls,
    button({ class: "close", click: leaveDetail }, narrow.matches ? "Close" : "Back"),
  );
}

function termDetail(entry) {
  const { ranking, frequency, rows, score } = entry;
  const where = ranking === overall ? "" : ` in ${ranking.name}`;
  const abbreviation = abbreviationOf(entry);
  const tick = element("input", { id: "tick", type: "checkbox", change: () => toggleNoise(entry) });
  tick.checked = isTicked(entry);
  const subject = twinIn(overall, entry);
  const said = subject ? saidOf(subject) : [];
  const saidTitle = `What is said of it${where && `, in all ${rowNoun}s`}`;
  return [
    detailHeading(
      entry.term + (abbreviation ? ` (${abbreviation})` : ""),
      `Rank ${whole(entry.rank)}${where || (groups.length ? ` in all ${rowNoun}s` : "")}`,
      hint("label", [tick, "Noise"]),
    ),
    figures([
      [`of ${where ? "its" : "all"} ${rowNoun}s`, shareInWords(entry)],
      [plural(rows, rowNoun), whole(rows)],
      [plural(frequency, "mention"), whole(frequency)],
      ranking.measure !== "Frequency" && ["score", brief(score)],
    ]),
    ranking.otherSize && comparisonOf(entry),
    trendOf(subject),
    said.length && titled(saidTitle, saidList(said, subject)),
    exampleList(examplesToShow(entry)),
    spellingList(entry),
    subject?.series?.length && groupsOf(subject),
  ];
}

function comparisonOf(entry) {
  const { countsRows, name } = entry.ranking;
  const here = rateHere(entry);
  const text = (rate) => (countsRows ? percent(rate) : brief(rate * RATE_WORDS));
  const row = (title, rate, kind) =>
    element("li", { class: `bar ${kind}` }, barRow(title, rate / here, text(rate)));
  const rows = [row(name ?? "this text", here, "own"), row(data.against, rateElsewhere(entry), "other")];
  const unit = countsRows ? `Share of ${rowNoun}s` : `Mentions per ${whole(RATE_WORDS)} words`;
  return titled(unit, element("ul", { id: "comparison", class: "chart" }, rows));
}

function exampleList(examples) {
  const quoted = ({ before, term, after = "", origin, period }) => {
    const mark = term && element("mark", {}, withoutEntities(term));
    const quote = element("blockquote", {}, withoutEntities(before), mark, withoutEntities(after));
    return item(quote, element("cite", {}, period ? `${period} · ${origin}` : origin));
  };
  return titled("Examples", element("ul", { class: "examples" }, examples.map(quoted)));
}

function spellingList(entry) {
  const spellings = spellingsOf(entry);
  const chip = ([spelling, count]) => item(element("bdi", {}, spelling), " ", hint("span", whole(count)));
  const chips = spellings.slice(0, MOST_SPELLINGS).map(chip);
  const left = spellings.length - chips.length;
  const rest = left && hint("li", `and ${whole(left)} more`);
  return titled("Spellings", element("ul", { id: "spellings", class: "chips" }, chips, rest));
}

// Every group that has a subject's rows counts, whether or not it ranks the term.
function groupsOf(subject) {
  const twins = groups
    .map((group, place) => ({ group, rows: subject.series[place] }))
    .filter(({ rows }) => rows)
    .sort((one, other) => other.rows - one.rows);
  const line = ({ group, rows }) => {
    const part = isThin(group) ? ` of ${group.rows}` : ` (${percent(rows / group.rows)})`;
    const row = barRow(group.name, rows / twins[0].rows, whole(rows) + part);
    const twin = !subject.isTheme && twinIn(group, subject);
    if (twin) return item(termButton(twin, { class: "bar" }, row));
    return item(button({ class: "bar", "aria-disabled": true }, row));
  };
  const items = twins.slice(0, GROUPS_OF_A_TERM_AT_FIRST).map(line);
  const list = drawList(element("ol", { id: "twins", class: "chart" }), items);
  const showAll = ({ currentTarget }) => {
    list.append(...twins.slice(items.length).map(line));
    list.children[items.length].querySelector("button").focus();
    currentTarget.remove();
  };
  const more = button({ id: "more-twins", click: showAll }, `Show all ${whole(twins.length)}`);
  const title = `Its ${rowNoun}s, and its share, in each ${groupNoun}`;
  return titled(title, list, twins.length > items.length && more);
}

function setUpDetail() {
  const panel = byId("detail");
  const place = () => {
    panel.close();
    panel.open = !narrow.matches;
    showDetail(chosen);
  };
  narrow.onchange = place;
  panel.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    leaveDetail();
  };
  // The backdrop's clicks come to the dialog, from above it.
  panel.onclick = ({ target, clientY }) => {
    if (target === panel && clientY < panel.getBoundingClientRect().top) leaveDetail();
  };
  place();
}
