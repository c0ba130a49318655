# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Choose each text's keywords: give its candidates points, and take the best that differ."""

from typing import Any

import cython
from cython.cimports.libc.math import exp, log, logf, sqrt
from cython.cimports.libc.string import memcpy
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.counts import FREQUENCY, LISTED, count_of
from cython.cimports.termex.terms.scores.features import MentionCue, cues_of
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Verdict

from termex.terms.scores.features import cue_points
from termex.terms.scores.weights import KEYWORD_CUES, KEYWORDS

DROPPED = cython.declare(cython.double, -1e9)

# In tokens.
OPENING = cython.declare(cython.int, 30)  # a mention after so many counts half as early
SHORT_TEXT = cython.declare(cython.double, 160)  # an abstract, where `long_` weights start
LONG_TEXT = cython.declare(cython.double, 9000)  # a paper, where they reach their full size
TITLE = cython.declare(cython.int, 12)
FAR_IN = cython.declare(cython.int, 2000)
TERMS_PER_KEYWORD = cython.declare(cython.int, 50)


def stems_of(
    choice: cython.pointer[cython.const[Choice]], start: cython.int, end: cython.int
) -> Text:
    return Text(cython.cast(cython.p_const_uchar, choice.stems + start), 4 * (end - start))


def bag_of(choice: cython.pointer[cython.const[Choice]], room: cython.p_ulonglong) -> Text:
    """Return a key that "tag suggestion" shares with "suggestion of tags", and no run has."""
    room[0] = 0
    for index in range(choice.words):
        room[0] += choice.stems[index]
    return Text(cython.cast(cython.p_const_uchar, room), 5)


class Choices:
    """Gives a text's candidates best first, and skips those that repeat one already taken."""

    def __init__(self) -> None:
        self.heap = Buffer()
        self.runs = HashMap(cython.sizeof(StemRun))

    def clear(self) -> cython.int:
        self.heap.size = self.size = 0
        return self.runs.clear()

    def add(self) -> cython.pointer[Choice]:
        """Return a choice to be filled in."""
        self.size += 1
        return cython.cast(cython.pointer[Choice], self.heap.extend(cython.sizeof(Choice)))

    def build_heap(self) -> cython.void:
        for place in range(self.size // 2, 0, -1):
            self.sink(place - 1)

    def take(self, taken: cython.pointer[cython.pointer[Choice]]) -> cython.int:
        """Give the best that is left, or return 0. Points only fall, so the rest can wait."""
        best = cython.cast(cython.pointer[Choice], self.heap.data)
        while self.size:
            points: cython.double = self.points_now(best)
            is_best: cython.bint = points >= best.points_left
            best.points_left = points
            if is_best or points == DROPPED:
                self.size -= 1
                best[0], best[self.size] = best[self.size], best[0]
            self.sink(0)
            if is_best:
                taken[0] = best + self.size
                self.remember(taken[0])
                return 1
        return 0

    def points_now(self, choice: cython.pointer[cython.const[Choice]]) -> cython.double:
        """Return its points after overlaps. One that is only inside a taken term is DROPPED."""
        room = cython.declare(cython.ulonglong[3])
        if self.runs.find(bag_of(choice, room)) >= 0:
            return DROPPED
        points: cython.double = choice.points
        for start in range(choice.words):
            for end in range(start + 1, choice.words + 1):
                number: cython.int = self.runs.find(stems_of(choice, start, end))
                if number < 0:
                    break
                run: cython.pointer[StemRun] = self.run(number)
                if end - start == choice.words:
                    if choice.frequency <= run.outer_frequency:
                        return DROPPED
                    points += self.inside * run.outers
                elif run.frequency:
                    if run.frequency <= choice.frequency:
                        return DROPPED
                    points += self.around
        return points

    def remember(self, choice: cython.pointer[cython.const[Choice]]) -> cython.int:
        room = cython.declare(cython.ulonglong[3])
        self.runs.add(bag_of(choice, room))
        for start in range(choice.words):
            for end in range(start + 1, choice.words + 1):
                run: cython.pointer[StemRun] = self.run(self.runs.add(stems_of(choice, start, end)))
                if end - start == choice.words:
                    run.frequency = choice.frequency
                else:
                    run.outer_frequency = max(run.outer_frequency, choice.frequency)
                    run.outers += 1

    def run(self, number: cython.int) -> cython.pointer[StemRun]:
        return cython.cast(cython.pointer[StemRun], self.runs.records.data) + number

    def sink(self, place: cython.int) -> cython.void:
        heap = cython.cast(cython.pointer[Choice], self.heap.data)
        choice: Choice = heap[place]
        child: cython.int
        while (child := 2 * place + 1) < self.size:
            child += child + 1 < self.size and heap[child + 1].points_left > heap[child].points_left
            if heap[child].points_left <= choice.points_left:
                break
            heap[place], place = heap[child], child
        heap[place] = choice


class KeywordScorer:
    """Finds keywords, in one thread at a time. The pipeline must have the wider candidates."""

    def __init__(self, pipeline: Pipeline, top: int, threshold: int) -> None:
        pipeline.wider.adjectives, pipeline.wider.any_link = False, not pipeline.scanner.ssis
        pipeline.counter.field = None
        self.pipeline, self.top, self.threshold = pipeline, top, threshold
        self.counts = Counts()
        self.speller = Speller(self.counts)
        if not pipeline.scanner.ssis:
            self.speller.nouns = pipeline.chunker.nouns
            self.speller.phrases = pipeline.chunker.phrases
        self.reader = PhraseReader(pipeline.scanner.spellings.language)
        self.weights = KEYWORDS
        self.cue_points = cue_points(KEYWORD_CUES)
        self.choices = Choices()
        self.mentions, self.spellings = Buffer(), Buffer()

    def of_batch(self, batch: Batch) -> Any:
        """Return the row, term and score of each row's keywords."""
        self.keywords: tuple = [], [], []
        self.pipeline.chunker.worst = self.pipeline.counted
        row: cython.longlong = 0
        with cython.nogil:
            batch.feed(self.pipeline.scanner)
            while self.pipeline.next_passage():
                if self.pipeline.scanner.opens_row:
                    self.choose(row)
                    row = batch.number(self.pipeline.scanner.row_index)
                self.count_passage()
            self.choose(row)
        return self.keywords

    def candidates(self) -> list[tuple[str, float]]:
        """Return all that the last row's keywords were chosen from, with points, by spelling."""
        size: cython.Py_ssize_t = self.choices.heap.size // cython.sizeof(Choice)
        found = []
        for choice in cython.cast(cython.pointer[Choice], self.choices.heap.data)[:size]:
            spelling: Text = Text(self.spellings.data + choice.start, choice.length)
            found.append((decode(spelling), choice.points))
        return sorted(found)

    def count_passage(self) -> cython.int:
        self.pipeline.count_passage(0, self.counts)
        self.mentions.pad_to(self.counts.terms.count * cython.sizeof(Mentions))
        found = cython.cast(cython.pointer[Candidate], self.pipeline.chunker.found.data)
        cue: cython.int
        for index in range(self.pipeline.candidates):
            candidate: cython.pointer[Candidate] = found + index
            mentions = cython.cast(cython.pointer[Mentions], self.mentions.data) + candidate.number
            place: cython.longlong = self.tokens + candidate.start
            if not mentions.early:
                mentions.first = place
            mentions.last = place
            mentions.early += cython.cast(cython.float, OPENING) / (place + OPENING)
            cues: cython.uint = cues_of(self.pipeline.scanner, candidate)
            for cue in range(MentionCue.CUES):
                mentions.context += self.cue_points[cue] * (cues >> cue & 1)
            whole: cython.bint = cues >> MentionCue.STANDS_WHOLE & 1
            mentions.whole += whole
            mentions.named += cues >> MentionCue.NAMED & 1
            if candidate.verdict == Verdict.INSIDE and candidate.end > candidate.start + 1:
                # Nouns such as those of "time to market" may meet once by chance.
                linked: cython.bint = not self.pipeline.scanner.tokens[candidate.start + 1].tag
                count_of(self.counts, candidate.number).marks |= LISTED * (mentions.whole > linked)
        self.tokens += self.pipeline.scanner.count

    def weigh_all(self) -> cython.int:
        """Fill `choices`."""
        length: cython.double = log(max(self.tokens, 1) / SHORT_TEXT) / log(LONG_TEXT / SHORT_TEXT)
        self.length = min(max(length, 0), 1)
        # With plenty to choose from, what comes only once and far in has no chance.
        plenty: cython.bint = self.counts.terms.count // TERMS_PER_KEYWORD > self.top
        phrase = cython.declare(PhraseFeatures)
        self.choices.clear()
        self.spellings.size = 0
        for number in range(self.counts.terms.count):
            frequency: cython.longlong = count_of(self.counts, number).sums[FREQUENCY]
            if frequency < self.threshold or not count_of(self.counts, number).marks & LISTED:
                continue
            mentions = cython.cast(cython.pointer[Mentions], self.mentions.data) + number
            if plenty and frequency == 1 and mentions.first > FAR_IN:
                continue
            start: cython.Py_ssize_t = self.spellings.size
            if not self.speller.write(number, self.spellings):
                continue
            choice: cython.pointer[Choice] = self.choices.add()
            choice.frequency, choice.start = frequency, start
            choice.length = self.spellings.size - choice.start
            spelling: Text = Text(self.spellings.data + start, choice.length)
            self.reader.read(spelling, cython.address(phrase))
            choice.words = min(phrase.words, MOST_WORDS)
            memcpy(choice.stems, phrase.stems, cython.sizeof(phrase.stems))
            choice.points = self.weigh(number, cython.address(phrase), choice.length)
            choice.points_left = choice.points

    def weigh(
        self,
        number: cython.int,
        phrase: cython.pointer[cython.const[PhraseFeatures]],
        letters: cython.Py_ssize_t,
    ) -> cython.double:
        weights: cython.pointer[KeywordWeights] = cython.address(self.weights)
        mentions = cython.cast(cython.pointer[Mentions], self.mentions.data) + number
        length: cython.double = self.length
        frequency: cython.double = count_of(self.counts, number).sums[FREQUENCY]
        whole: cython.bint = mentions.whole > 0
        points: cython.double = (
            (weights.frequency + weights.long_frequency * length) * logf(frequency)
            + weights.whole * whole
            + weights.in_title * (mentions.first < TITLE)
            + weights.times_whole * logf(1 + mentions.whole)
            + (weights.early + weights.long_early * length) * logf(mentions.early / frequency)
            + weights.long_spread * length * (mentions.last - mentions.first) / self.tokens
            + (weights.letters + weights.long_letters * length) * logf(letters / 12.0)
            + weights.long_named * length * mentions.named / frequency
            + mentions.context / frequency
            + weights.generality * phrase.generality
            + weights.generic_head * phrase.head.is_generic
            + weights.activity * phrase.head.is_activity
            + weights.abstract * phrase.head.is_abstract
            + weights.code * (phrase.has_code and not phrase.is_acronym)
            + weights.unknown * phrase.unknown
        )
        if phrase.words == 1:
            return points + (
                weights.word
                + (weights.whole_word + weights.long_whole_word * length) * whole
                + weights.commonness_of_word * phrase.head.commonness
                + weights.generality_of_word * phrase.generality
                + weights.acronym * phrase.is_acronym
            )
        # Elsewhere a link makes the usual compound: "taux de change".
        is_linked: cython.bint = (
            phrase.has_link and not mentions.named and self.reader.language is None
        )
        return points + (
            weights.past_four * (phrase.words > 4)
            + weights.generic_first * phrase.first.is_generic
            + weights.participle_first * phrase.first.is_participle
            + weights.link * is_linked
            + (weights.bond * self.bond(number) if is_linked else 0)
            + weights.compound * self.reader.is_compound(phrase)
        )

    def bond(self, number: cython.int) -> cython.double:
        """Return near 1 if a repeated phrase has all mentions of its nouns: "bill of lading"."""
        key: Text = self.counts.terms.key(number)
        frequency: cython.double = count_of(self.counts, number).sums[FREQUENCY]
        bond: cython.double = frequency > 1
        start: cython.Py_ssize_t = 0
        for end in range(key.length + 1):
            if end == key.length or key.data[end] == ord(" "):
                noun: cython.int = self.counts.terms.find(Text(key.data + start, end - start))
                if noun >= 0:
                    bond *= min(sqrt(frequency / count_of(self.counts, noun).sums[FREQUENCY]), 1)
                start = end + 1
        return bond

    def choose(self, row: cython.longlong) -> cython.int:
        """Add the keywords of the text that has been counted, and clear its counts."""
        if not self.tokens:
            return 0
        self.weigh_all()
        self.choices.inside = self.weights.long_overlap * self.length
        self.choices.around = self.choices.inside + self.weights.around
        self.choices.build_heap()
        chosen = cython.declare(cython.pointer[Choice])
        taken: cython.longlong = 0
        with cython.gil:
            while taken < self.top and self.choices.take(cython.address(chosen)):
                self.keywords[0].append(row)
                spelling: Text = Text(self.spellings.data + chosen.start, chosen.length)
                self.keywords[1].append(decode(spelling))
                self.keywords[2].append(1 / (1 + exp(-chosen.points_left)))
                taken += 1
            self.counts.clear()
        self.tokens = self.mentions.size = 0
