// The findings. An entry is one term of one ranking, and the first ranking is that of all rows.

const data = JSON.parse(byId("data").textContent);
const [overall, ...groups] = data.rankings;
const { rowNoun } = data;
const abbreviations = new Map(data.abbreviations);
const periods = data.every ? groups : []; // in date order
const groupNoun = data.every ?? "group";
const general = new Set(data.general);
const MOST_EXAMPLES = 5;

function loadEntries() {
  let number = 0;
  let firstExample = 0;
  for (const ranking of data.rankings) {
    ranking.measure = ranking === overall ? data.overallMeasure : data.measure;
    ranking.entries = ranking.terms.map((term, place) => {
      const frequency = ranking.frequencies[place];
      const entry = {
        ranking,
        number,
        firstExample,
        term,
        frequency,
        variants: ranking.spellings[place] ?? [], // the spellings that differ from the term
        within: data.within[number],
        kind: term.includes(" ") ? "phrase" : "noun",
        rank: place + 1,
        score: ranking.scores[place],
        rows: ranking.rowCounts[place],
        elsewhere: ranking.elsewhere?.[place],
      };
      firstExample += data.examples.counts[number++];
      return entry;
    });
  }
  data.series.forEach((series, place) => (overall.entries[place].series = series));
  for (const trend of data.trends) overall.entries[trend.place].trend = trend;
  for (const [place, said] of Object.entries(data.said)) overall.entries[place].said = said.map(saidLine);
}

const keyOf = ({ term }) => (data.caseSensitive ? term : term.toLowerCase());
const isThin = (group) => group.rows < data.thinRows;
const shareOf = (entry) => entry.rows / entry.ranking.rows;
const shareInWords = (entry) =>
  periods.includes(entry.ranking) && isThin(entry.ranking)
    ? `${entry.rows} of ${entry.ranking.rows}`
    : percent(shareOf(entry));
const rateHere = (entry) =>
  entry.ranking.countsRows ? shareOf(entry) : entry.frequency / entry.ranking.words;
const rateElsewhere = (entry) => entry.elsewhere / entry.ranking.otherSize;
const abbreviationOf = (entry) => abbreviations.get(entry.term);

function entryFor(ranking, key) {
  ranking.byKey ??= new Map(ranking.entries.map((entry) => [keyOf(entry), entry]));
  return ranking.byKey.get(key);
}

const twinIn = (ranking, entry) => entryFor(ranking, keyOf(entry));

const namesOf = (entry) => [entry.term, abbreviationOf(entry) ?? "", ...entry.variants.map(([name]) => name)];

function spellingsOf({ term, frequency, variants }) {
  const own = frequency - sum(variants.map(([, count]) => count));
  return [...(own ? [[term, own]] : []), ...variants].sort((one, other) => other[1] - one[1]);
}

function examplesOf(entry) {
  const { counts, marks, texts, origins } = data.examples;
  return Array.from({ length: counts[entry.number] }, (_, index) => {
    const at = 3 * (entry.firstExample + index);
    const [excerpt, start, end] = marks.slice(at, at + 3);
    const characters = [...texts[excerpt]]; // the offsets count code points
    const part = (from, to) => characters.slice(from, to).join("");
    return {
      before: part(0, start),
      term: part(start, end),
      after: part(end),
      origin: origins[excerpt],
      period: data.every && entry.ranking.name,
      index,
    };
  });
}

// A term with a trend shows those of the periods in which it was high, each in turn.
function examplesToShow(entry) {
  const high = entry.trend ? periods.slice(...entry.trend.high).reverse() : [];
  const dated = high.flatMap((period) => twinIn(period, entry) ?? []).flatMap(examplesOf);
  dated.sort((one, other) => one.index - other.index);
  return dated.length ? dated.slice(0, MOST_EXAMPLES) : examplesOf(entry);
}

// The ticked entries, each under the first number of its `within`.
const noise = new Map();

// `within` has the entries that --exclude would find in a term, a spelling or what is said.
const withinWords = new Map(data.withinWords);
const hasNoise = (within) => within.some((number) => noise.has(number));
const isTicked = (entry) => noise.has(entry.within[0]);

// "Case" takes the mentions of "use case" from "use-case", which may leave too few.
function isNoise(entry) {
  const isLeft = ([words]) => !hasNoise(words === entry.term ? entry.within : withinWords.get(words));
  const left = sum(spellingsOf(entry).filter(isLeft).map(([, frequency]) => frequency));
  return isTicked(entry) || left < Math.min(data.threshold, entry.frequency);
}

const saidLine = ([term, said, rows, tone]) => ({ term, said, rows, tone });

function saidOf(entry) {
  const isKept = ({ term, said }) =>
    !hasNoise(withinWords.get(said)) &&
    !(entry.isTheme && isNoise(entryFor(overall, keyOf({ term }))));
  return (entry.said ?? []).filter(isKept);
}

// But for that of nouns, a chart also leaves out a term whose mentions are mostly in a longer one.
function leaders(ranking, count, kind = null) {
  const found = [];
  for (const entry of ranking.entries) {
    const isWhole = kind === "noun" || !ranking.uncharted.includes(entry.term);
    const fits = isWhole && entry.kind === (kind ?? entry.kind) && !general.has(entry.term);
    if (fits && !isNoise(entry)) found.push(entry);
    if (found.length === count) break;
  }
  return found;
}
