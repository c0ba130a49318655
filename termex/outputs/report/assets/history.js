// Keep the reader's choices with the page's place in the history, for Back, Forward and Reload.
// Terms and groups go by name, and themes by their words, since the file may have been made again since.

const CONTROLS = ["search", "kind", "group-search", "group-order"];

const rankingNamed = (name) => data.rankings.find((ranking) => ranking.name === name);
const reference = (entry) => entry && [entry.ranking?.name, entry.isTheme ? entry.term : keyOf(entry)];

function entryAt([name, key]) {
  if (name === undefined) return themes.find(({ term }) => term === key);
  const ranking = rankingNamed(name);
  return ranking && entryFor(ranking, key);
}

function remember() {
  const names = data.themes.map(({ terms }, place) => [terms, themeNames[place]]);
  const state = {
    controls: CONTROLS.map((id) => byId(id).value),
    scope: isEachGroup() ? undefined : rankingsInScope()[0].name,
    order: { sort: table.sort, descending: table.descending },
    page: table.page,
    groupLimit,
    chosen: reference(chosen),
    ticks: [...noise.values()].map(reference),
    themeNames: new Map(names.filter(([, name], place) => name !== foundNames[place])),
    unsaved,
    colours: chosenColours,
  };
  history.replaceState(state, "");
}

// Back and Forward within the page change what is in view, and leave ticks and edits alone.
function showView(state) {
  if (state) {
    CONTROLS.forEach((id, place) => (byId(id).value = state.controls[place]));
    if (!byId("group-order").value) byId("group-order").selectedIndex = 0;
    const ranking = rankingNamed(state.scope);
    if (ranking) optionFor(ranking).selected = true;
    else byId("scope").selectedIndex = 0;
    Object.assign(table, state.order);
    ({ groupLimit } = state);
  }
  drawCharts();
  sortTable();
  if (state) showPage(state.page);
  const first = themes[0] ?? subjects()[0] ?? table.sorted[0] ?? null;
  showDetail((state?.chosen && entryAt(state.chosen)) ?? first);
}

// Draw the page, as it was left if the reader has been here.
function recall() {
  const { state } = history;
  if (state) {
    for (const entry of state.ticks.map(entryAt)) if (entry) noise.set(entry.within[0], entry);
    themeNames = data.themes.map(({ name, terms }) => state.themeNames.get(terms) ?? name);
    for (const name of state.unsaved) unsaved.add(name);
  }
  setColours(state?.colours);
  drawNoise();
  showView(state);
  for (const kind of ["click", "input", "change", "submit", "popstate"]) {
    addEventListener(kind, (event) => {
      if (kind === "popstate") showView(event.state);
      remember();
    });
  }
  addEventListener("beforeunload", (event) => {
    // A browser asks only once the reader has touched the page.
    if (unsaved.size && navigator.userActivation?.hasBeenActive) event.preventDefault();
  });
}
