// The table of all terms. Only one page of it is in the document at a time.

const PAGE_ROWS = 25;
const MOST_GROUPS_IN_THE_MENU = 300; // the others join it when they are chosen
const EACH_GROUP = "each";
const table = { sort: "Rank", descending: false, page: 0, sorted: [], found: [] };

const timesAsCommon = (entry) => rateHere(entry) / rateElsewhere(entry);
const isEachGroup = () => byId("scope").value === EACH_GROUP;
const rankingsInScope = () => (isEachGroup() ? groups : [data.rankings[byId("scope").value]]);

function columnsInScope() {
  const [{ measure }] = rankingsInScope();
  const words = (title, value) => ({ title, value, isText: true, rises: true });
  const numbers = (title, value, spell = whole) => ({ title, value, text: (entry) => spell(value(entry)) });
  const ratio = (times) => (Number.isFinite(times) ? `${brief(times)}×` : "only here");
  return [
    { ...numbers("Rank", (entry) => entry.rank), rises: true },
    words("Term", (entry) => entry.term),
    isEachGroup() && words(groupNoun[0].toUpperCase() + groupNoun.slice(1), (entry) => entry.ranking.name),
    measure !== "Frequency" && numbers(measure, (entry) => entry.score, decimals),
    numbers("Frequency", (entry) => entry.frequency),
    numbers(rowNoun === "row" ? "Rows" : "Documents", (entry) => entry.rows),
    { title: "Share", value: shareOf, text: shareInWords },
    rankingsInScope().some((ranking) => ranking.otherSize) &&
      numbers("Times as common", timesAsCommon, ratio),
  ].filter(Boolean);
}

function sortTable() {
  const columns = columnsInScope();
  if (!columns.some(({ title }) => title === table.sort))
    Object.assign(table, { sort: "Rank", descending: false });
  const { value, isText } = columns.find(({ title }) => title === table.sort);
  const compare = isText ? alphabetical : (one, other) => (one > other) - (one < other);
  const sign = table.descending ? -1 : 1;
  table.sorted = rankingsInScope()
    .flatMap((ranking) => ranking.entries)
    .sort((one, other) => sign * compare(value(one), value(other)) || other.score - one.score);
  const ticks = element("th", { scope: "col", class: "tick" }, "Noise");
  byId("head").replaceChildren(element("tr", {}, ticks, columns.map(headerCell)));
  searchTable();
}

function headerCell({ title, isText, rises }, place) {
  const order = table.descending ? "descending" : "ascending";
  const click = () => {
    table.descending = table.sort === title ? !table.descending : !rises;
    table.sort = title;
    sortTable();
    byId("head").querySelectorAll("button")[place].focus();
  };
  const attributes = { scope: "col", class: isText ? null : "number" };
  return element(
    "th",
    { ...attributes, "aria-sort": table.sort === title ? order : null },
    button({ click }, title),
  );
}

function searchTable() {
  const [query, kind] = [byId("search").value, byId("kind").value];
  const pattern = searchPattern(query);
  const matches = (entry) =>
    !query || pattern.test((entry.names ??= namesOf(entry).map(searchable).join("\n")));
  table.found = table.sorted.filter((entry) => (!kind || entry.kind === kind) && matches(entry));
  showPage(0);
}

function showPage(page) {
  const total = table.found.length;
  const first = page * PAGE_ROWS;
  if (page < 0 || (page > 0 && first >= total)) return;
  const columns = columnsInScope();
  table.page = page;
  table.shown = table.found.slice(first, first + PAGE_ROWS);
  drawList(byId("rows"), table.shown.map((entry) => tableRow(entry, columns)));
  markNoiseInTable();
  fitTable();
  const last = first + table.shown.length;
  byId("shown").textContent = total
    ? `${whole(first + 1)}–${whole(last)} of ${describeTotal(total)}`
    : "No term matches.";
  // A button that was really disabled would lose the keyboard's focus.
  byId("previous").setAttribute("aria-disabled", page === 0);
  byId("next").setAttribute("aria-disabled", last === total);
}

// Only the masthead's total is called "terms" with no more said.
function describeTotal(total) {
  const [ranking] = rankingsInScope();
  if (total < table.sorted.length) return `${whole(total)} that match`;
  if (isEachGroup()) return `${counted(total, "line")}, one for each term in each ${groupNoun}`;
  const terms = total < ranking.listed ? `the top ${counted(total, "term")}` : counted(total, "term");
  return ranking === overall ? terms : `${terms} in ${ranking.name}`;
}

// Where the columns do not fit whole, each term's figures go on a line under it.
function fitTable() {
  const frame = byId("table-frame");
  frame.classList.remove("stacked");
  frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
}

function tableRow(entry, columns) {
  const tick = element("input", {
    type: "checkbox",
    "aria-label": `Exclude ${entry.term}`,
    change: () => toggleNoise(entry),
  });
  const cells = columns.map(({ title, isText, value, text }) => {
    if (title === "Term") return termCell(entry);
    return isText
      ? element("td", { "data-title": title }, wrappable(value(entry)))
      : element("td", { class: "number", "data-title": title }, text(entry));
  });
  return element("tr", {}, element("td", { class: "tick" }, tick), cells);
}

function termCell(entry) {
  const name = termButton(entry, { class: "link" }, entry.term);
  const size = isEachGroup() ? null : bar(entry.score / entry.ranking.scores[0]);
  const picture = periods.length ? trendLine(twinIn(overall, entry)) : size;
  return element("td", { class: "term" }, element("div", {}, name, picture));
}

function markNoiseInTable() {
  table.shown.forEach((entry, place) => {
    const row = byId("rows").children[place];
    row.classList.toggle("noise", isNoise(entry));
    row.querySelector("input").checked = isTicked(entry);
  });
}

function optionFor(group) {
  group.option ??= byId("scope").appendChild(new Option(group.name, data.rankings.indexOf(group)));
  return group.option;
}

function changeScope() {
  sortTable();
  showDetail(table.found[0] ?? table.sorted[0] ?? null);
}

function listGroup(group) {
  remember();
  history.pushState(history.state, "");
  optionFor(group).selected = true;
  byId("search").value = byId("kind").value = "";
  changeScope();
  byId("terms").scrollIntoView();
  byId("scope").focus({ preventScroll: true });
}

function setUpTable() {
  const scope = byId("scope");
  if (groups.length) scope.add(new Option(`Each ${groupNoun}`, EACH_GROUP));
  overall.option = scope.appendChild(new Option(`All ${rowNoun}s together`, 0));
  if (periods.length) overall.option.selected = true;
  orderedGroups().slice(0, MOST_GROUPS_IN_THE_MENU).sort(byName).forEach(optionFor);
  scope.hidden = !groups.length;
  scope.onchange = changeScope;
  byId("search").oninput = byId("kind").onchange = searchTable;
  byId("previous").onclick = () => showPage(table.page - 1);
  byId("next").onclick = () => showPage(table.page + 1);
  addEventListener("resize", fitTable);
}
