// The themes, and the reader's changes to their codebook.

const OTHER = "Other";
const SAID_IN_A_LINE = 2;
const SAID_IN_THE_PANEL = 6;
const CODEBOOK = "codebook.csv";
const isRated = data.themes.some(({ rated }) => rated);
const foundNames = data.themes.map(({ name }) => name);

// What each theme is called now. As in a codebook, those of one name are reported together.
let themeNames = foundNames;
let themes = [];

function mergedTheme(name, number) {
  const parts = data.themes.filter((_, place) => themeNames[place] === name);
  const total = (figure) => sum(parts.map(figure));
  const rated = total((part) => part.rated);
  const said = new Map();
  for (const line of parts.flatMap((part) => part.said.map(saidLine))) {
    const key = `${line.term}\n${line.said}`;
    said.set(key, { ...line, rows: line.rows + (said.get(key)?.rows ?? 0) });
  }
  return {
    isTheme: true,
    number: `theme-${number}`,
    term: name,
    parts,
    rows: total((part) => part.rows),
    rated,
    rating: rated ? decimals(total((part) => part.rated * part.mean_rating) / rated) : "",
    series: groups.map((_, place) => total((part) => part.series[place])),
    trend: parts.length === 1 ? parts[0].trend : null,
    said: [...said.values()].sort((one, other) => other.rows - one.rows),
  };
}

const themeShare = ({ rows }) => percent(rows / sum(themes.map((theme) => theme.rows)) || 0);
const saidIn = (theme, tone) => saidOf(theme).filter((line) => line.tone === tone);

function themeLine(theme) {
  const most = Math.max(...themes.map(({ rows }) => rows));
  const line = storyLine(
    theme,
    theme.rows / most,
    themeShare(theme),
    isRated && element("span", { class: "value" }, theme.rating),
    ...["negative", "positive"].map((tone) => saidList(saidIn(theme, tone), theme, SAID_IN_A_LINE)),
    theme.trend && element("span", { class: "change hint" }, trendSentence(theme.trend)),
  );
  line.classList.toggle("other", theme.term === OTHER);
  return line;
}

function drawThemes() {
  themes = [...new Set(themeNames)].map((name) => mergedTheme(name, themeNames.indexOf(name)));
  themes.sort((a, b) => (a.term === OTHER) - (b.term === OTHER) || b.rows - a.rows);
  drawList(byId("theme-list"), themes.map(themeLine));
  const dropped = data.themes.filter(({ name }, n) => name !== OTHER && themeNames[n] === OTHER);
  byId("edited").hidden = themeNames.every((name, place) => name === foundNames[place]);
  byId("dropped").textContent = dropped.length
    ? `Dropped: ${dropped.map(({ name }) => name).join(", ")}. Those ${rowNoun}s are under ${OTHER}
      here. The next run will move them to the themes that fit best, so the shares will change.`
    : "";
}

function setThemeNames(names, shown) {
  themeNames = names;
  unsaved.add(CODEBOOK);
  drawThemes();
  showDetail(themes.find(({ term }) => term === shown) ?? themes[0]);
}

// A name that another theme has merges the two, and Other drops it.
function renameTheme(theme, typed) {
  const wanted = typed.trim().replace(/\s+/g, " ") || theme.term;
  const isAlike = (name) => name !== theme.term && name.toLowerCase() === wanted.toLowerCase();
  const name = themeNames.find(isAlike) ?? wanted;
  setThemeNames(themeNames.map((old) => (old === theme.term ? name : old)), name);
  byId("detail").focus({ preventScroll: true });
}

function themeControls(theme) {
  const others = themes.filter(({ term }) => term !== theme.term && term !== OTHER);
  const name = element("input", { id: "name", type: "text", value: theme.term, "aria-label": "Name" });
  const into = element("select", { id: "into", required: "", "aria-label": "Merge into" });
  into.append(new Option("Merge into…", ""), ...others.map(({ term }) => new Option(term, term)));
  const form = (field, label) => {
    const submit = (event) => {
      event.preventDefault();
      renameTheme(theme, field.value);
    };
    return element("form", { class: "controls", submit }, field, element("button", {}, label));
  };
  const drop = button({ id: "drop", click: () => renameTheme(theme, OTHER) }, "Drop this theme");
  return [form(name, "Rename"), others.length && [form(into, "Merge"), drop]];
}

function themeDetail(theme) {
  const said = ([tone, title]) => {
    const lines = saidIn(theme, tone);
    return lines.length && titled(title, saidList(lines, theme, SAID_IN_THE_PANEL));
  };
  const examples = theme.parts.flatMap((part) => part.examples).slice(0, MOST_EXAMPLES);
  const isOther = theme.term === OTHER;
  const terms = theme.parts.map((part) => part.terms).join(", ");
  return [
    detailHeading(theme.term, isOther ? `The ${rowNoun}s that fit no theme` : "Theme"),
    figures([
      [`of all ${rowNoun}s`, themeShare(theme)],
      [plural(theme.rows, rowNoun), whole(theme.rows)],
      theme.rated && [`mean of ${counted(theme.rated, "rating")}`, theme.rating],
    ]),
    !isOther && element("div", { id: "edit" }, themeControls(theme)),
    trendOf(theme),
    Object.entries({ negative: "Complaints", positive: "Praise", neutral: "Also said" }).map(said),
    exampleList(examples.map(([before, origin, period]) => ({ before, origin, period }))),
    !isOther && titled("Its words", hint("p", terms)),
    groups.length && groupsOf(theme),
  ];
}

function codebookFile() {
  const lines = data.themes.map(({ terms }, place) => [themeNames[place], terms]);
  return csvFile([["Theme", "Terms"], ...lines.filter(([name]) => name !== OTHER)]);
}

function setUpThemes() {
  byId("themes").classList.toggle("rated", isRated);
  byId("themes-hint").textContent =
    `Each ${rowNoun} has one theme. A chip’s number is how many say so.${linesHint()}`;
  byId("save-codebook").onclick = () => download(CODEBOOK, codebookFile());
  byId("undo").onclick = () => {
    setThemeNames(foundNames);
    unsaved.delete(CODEBOOK);
    byId("save-codebook").focus();
  };
}
