// Put the page together.

function showTotals() {
  const total = (count, noun) => [plural(count, noun), whole(count)];
  const otherUnit = overall.countsRows ? rowNoun : "word";
  const pairs = [
    total(overall.rows, rowNoun),
    total(overall.words, "word"),
    overall.otherSize && [`${otherUnit}s set against`, whole(overall.otherSize)],
    total(overall.listed, "term"),
    groups.length && total(groups.length, groupNoun),
  ];
  byId("theme").before(figures(pairs, { id: "totals" }));
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
let chosenColours = null;

function setColours(choice) {
  chosenColours = choice;
  const colours = choice ?? (darkSystem.matches ? "dark" : "light");
  document.documentElement.dataset.theme = colours;
  byId("theme").textContent = colours === "dark" ? "Light mode" : "Dark mode";
  byId("theme").onclick = () => setColours(colours === "dark" ? "light" : "dark");
  darkSystem.onchange = () => setColours(choice);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("[type=search], [type=text], select")) {
    event.preventDefault();
    byId("search").focus();
  }
});

// A link within the page would add a step to the history.
byId("to-method").onclick = (event) => {
  event.preventDefault();
  byId("method").focus();
};

byId("report").hidden = byId("theme").hidden = false;
loadEntries();
showTotals();
setUpThemes();
setUpStory();
setUpCharts();
setUpTable();
setUpNoise();
recall();
setUpDetail();
