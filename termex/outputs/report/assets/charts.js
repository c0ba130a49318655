// The bar charts: the top terms of all rows, and those of each group.

const TOP_TERMS = 12;
const TOP_TERMS_OF_A_GROUP = 6;
const GROUPS_AT_FIRST = 6;
const MORE_GROUPS = 120;
let groupLimit = GROUPS_AT_FIRST;

function termButton(entry, attributes, ...children) {
  const state = { "data-entry": entry.number, "aria-current": entry.number === chosen?.number };
  return button({ ...attributes, ...state, click: (event) => choose(entry, event) }, ...children);
}

function barChart(entries) {
  if (!entries.length) return hint("p", "No terms");
  const [{ score: most, ranking: { measure } }] = entries;
  const row = (entry) => barRow(entry.term, entry.score / most, brief(entry.score));
  const items = entries.map((entry) => item(termButton(entry, { class: "bar" }, row(entry))));
  const caption = measure === "Frequency" ? "mentions" : "score";
  return drawList(element("ol", { class: "chart", "data-caption": caption }), items);
}

function drawTopTerms() {
  const charts = ["Phrase", "Noun"].flatMap((kind) => {
    const entries = leaders(overall, TOP_TERMS, kind.toLowerCase());
    return entries.length ? element("div", {}, titled(`${kind}s`, barChart(entries))) : [];
  });
  const advice = noise.size
    ? "Every term is ticked as noise."
    : "No terms were found. Check the column, or keep rare terms with --threshold 1.";
  byId("top-charts").replaceChildren(...(charts.length ? charts : [element("p", {}, advice)]));
}

function groupChart(group) {
  const title = `List all terms of ${group.name}`;
  const name = button(
    { class: "link opens", title, click: () => listGroup(group) },
    wrappable(group.name),
  );
  const size = (data.every && isThin(group) ? "only " : "") + counted(group.rows, rowNoun);
  const chart = barChart(leaders(group, TOP_TERMS_OF_A_GROUP));
  return element("div", { class: "group" }, titled([name, hint("span", size)], chart));
}

const byName = (one, other) => alphabetical(one.name, other.name);
const byLatest = (one, other) => byName(other, one);
const bySize = (one, other) => other.rows - one.rows;

function orderedGroups() {
  const pattern = searchPattern(byId("group-search").value);
  return groups
    .filter((group) => pattern.test(searchable(group.name)))
    .sort({ name: byName, latest: byLatest, size: bySize }[byId("group-order").value]);
}

function drawGroups() {
  const found = orderedGroups();
  const charts = found.slice(0, groupLimit).map(groupChart);
  byId("group-charts").replaceChildren(...(found.length ? charts : [`No ${groupNoun} has that name.`]));
  const left = found.length - charts.length;
  byId("more-groups").hidden = !left;
  byId("more-groups").textContent = left > MORE_GROUPS ? "Show more" : "Show all";
  byId("groups-shown").textContent = `${whole(charts.length)} of ${counted(groups.length, groupNoun)}`;
}

function drawCharts() {
  drawThemes();
  drawStory();
  drawTopTerms();
  drawGroups();
}

function setUpCharts() {
  const advice = ({ measure }) =>
    `${measure}. Each chart has its own scale. Choose a term to see it in use.`;
  if (groups.length) byId("top-title").textContent = `Top terms of all ${rowNoun}s together`;
  byId("top-hint").textContent = advice(overall);
  byId("groups-hint").textContent = advice(data);
  if (periods.length) {
    byId("groups-title").textContent = `Each ${data.every}`;
    const orders = [new Option("Latest first", "latest"), new Option("Earliest first", "name")];
    byId("group-order").replaceChildren(...orders);
  } else if (groups.every(({ name }) => /^([\d\s.:-]+|\(none\))$/.test(name))) {
    byId("group-order").value = "name";
  }
  byId("groups").hidden = !groups.length;
  byId("group-search").hidden = groups.length <= GROUPS_AT_FIRST;
  byId("group-search").oninput = byId("group-order").onchange = drawGroups;
  byId("more-groups").onclick = () => {
    const firstNew = groupLimit;
    groupLimit += MORE_GROUPS;
    drawGroups();
    byId("group-charts").children[firstNew].querySelector("button").focus();
  };
}
