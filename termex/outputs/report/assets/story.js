// The subjects, what is said of each, and what is rising or falling.

const SUBJECTS = 10;
const TRENDS = 6;
const SAID_OF_A_SUBJECT = 3;

// A single text has no shares of rows to tell its subjects apart.
const hasShares = overall.rows > 1;
const sizeOf = (entry) => (hasShares ? entry.rows : entry.frequency);
const notNoise = (places) => places.map((n) => overall.entries[n]).filter((e) => !isNoise(e));
const subjects = () => notNoise(data.subjects).slice(0, SUBJECTS);

// A chip names the term that it is said of, unless the subject's name ends in that.
function saidList(lines, subject, most = null) {
  const name = ` ${searchable(subject.term)}`;
  const chips = new Map();
  for (const { term, said, rows, tone } of lines) {
    const isNamed = ["", "s"].some((end) => name.endsWith(` ${searchable(term)}${end}`));
    const words = isNamed ? said : `${term}: ${said}`;
    const count = hasShares && [" ", hint("span", whole(rows))];
    if (chips.size === most || chips.has(words)) continue;
    chips.set(words, element("span", { class: tone }, element("bdi", {}, words), count));
  }
  return element("span", { class: "said" }, [...chips.values()]);
}

// Each line has its own scale, from zero, and a point for each stretch of periods.
function trendLine({ series } = {}) {
  if (!series || data.stretches.length < 2) return element("span");
  const sizes = periods.map(({ rows }) => rows);
  const shares = data.stretches.map(
    ([first, end]) => sum(series.slice(first, end)) / sum(sizes.slice(first, end)),
  );
  const highest = Math.max(...shares) || 1;
  const steps = data.stretches.map(([, , middle]) => middle - data.stretches[0][2]);
  const points = shares.map((share, n) => [steps[n] / steps.at(-1), 1 - share / highest]);
  const picture = element("svg", {
    class: "trend",
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `from ${percent(shares[0])} to ${percent(shares.at(-1))} of ${rowNoun}s`,
  });
  picture.append(
    element("polygon", { points: `0,1 ${points.join(" ")} 1,1` }),
    element("polyline", { points: points.join(" ") }),
  );
  return picture;
}

const trendSentence = ({ isRise, now, words }) =>
  `${isRise ? "▲" : "▼"} ${percent(now)} of ${rowNoun}s ${words}`;

function storyLine(entry, share, figure, ...rest) {
  const parts = [barRow(entry.term, share, figure), periods.length && trendLine(entry), rest];
  return item(termButton(entry, { class: "line" }, parts));
}

function drawStory() {
  const shown = subjects();
  const subject = (entry) =>
    storyLine(
      entry,
      sizeOf(entry) / sizeOf(shown[0]),
      hasShares ? percent(shareOf(entry)) : whole(entry.frequency),
      saidList(saidOf(entry), entry, SAID_OF_A_SUBJECT),
    );
  drawList(byId("subject-list"), shown.map(subject));

  const changing = notNoise(data.trends.map(({ place }) => place));
  const [rises, falls] = [true, false].map((isRise) =>
    changing.filter(({ trend }) => trend.isRise === isRise).slice(0, TRENDS),
  );
  const highest = Math.max(...[...rises, ...falls].map(({ trend }) => trend.now)) || 1;
  const change = (entry) => {
    const { now, words } = entry.trend;
    return storyLine(entry, now / highest, percent(now), element("span", { class: "said" }, words));
  };
  drawList(byId("rising-list"), rises.map(change));
  drawList(byId("falling-list"), falls.map(change));
  byId("nothing-rises").hidden = rises.length > 0;
}

// For the panel of a term or a theme.
function trendOf(subject) {
  if (!subject?.series || data.stretches.length < 2) return [];
  const ends = [periods[0], periods.at(-1)].map(({ name }) => element("span", {}, name));
  const change = subject.trend && element("p", { id: "change" }, trendSentence(subject.trend));
  const title = `Share of ${rowNoun}s, by ${data.every}`;
  return titled(title, change, trendLine(subject), element("p", { class: "ends hint" }, ends));
}

function linesHint() {
  if (data.stretches.length < 2) return "";
  const thin = periods.filter(isThin).length;
  const joined = `, with ${counted(thin, data.every)} of under ${data.thinRows} ${rowNoun}s joined to others`;
  const undated = overall.rows - sum(periods.map(({ rows }) => rows));
  const rest = undated ? ` They leave out ${counted(undated, rowNoun)} with no date.` : "";
  return ` Lines run from ${periods[0].name} to ${periods.at(-1).name}${thin ? joined : ""}.${rest}`;
}

function setUpStory() {
  const figure = hasShares ? `share of ${rowNoun}s` : "mentions";
  const chips = `The chips are what is said of it${hasShares ? `, and in how many ${rowNoun}s` : ""}`;
  byId("subjects-hint").textContent =
    `Each subject’s ${figure}. ${chips}: red is a complaint, and green is praise.${linesHint()}`;
  const tried = counted(Math.min(data.series.length, data.mostSeries), "term");
  const isAnyRising = data.trends.some(({ isRise }) => isRise); // This shows once all are ticked.
  byId("tried").textContent = `${tried}, ${isAnyRising ? "only what is ticked as noise" : "none"}`;
  byId("rising").hidden = periods.length < 2;
  byId("report").classList.toggle("dated", periods.length > 0);
}
