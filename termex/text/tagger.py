# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Give each word its class and role, with a small neural network in integer arithmetic.

A linear layer adds up scores from seven neighbouring spellings, which settles most words. A hidden
layer, which also sees the neighbours' guesses and the last verb, corrects the doubtful ones.
Scores count in 1/8, other values in 1/16, and weights in 1/64. See docs/tagger.md.
"""

from pathlib import Path

import cython
from cython.cimports.libc.string import memmove, memset
from cython.cimports.termex.native.buffer import address, prefetch
from cython.cimports.termex.text.embeddings import EMBED_BLOCK, END_MARK
from cython.cimports.termex.text.spellings import WRITTEN, WordClass
from cython.cimports.termex.text.tagger import WordRole

from termex.native import arrays

MODEL = Path(__file__).parents[1] / "languages" / "english" / "data" / "tagger.bin"
SIZES = (EMBEDDING, LINE, SCORES, SIDE, PLACES, REACH)
AHEAD = cython.declare(cython.int, 32)  # how far prefetching runs before the work


def project(
    layer: cython.pointer[Layer], value: cython.p_const_schar, line: cython.p_schar
) -> cython.void:
    """Multiply the values of an embedding by a layer."""
    sums = cython.declare(cython.short[LINE])
    row: cython.p_const_schar = layer.weights[0]
    for unit in range(LINE):
        sums[unit] = layer.biases[unit]
    # GCC makes slow scalar code of this loop if it can count the steps, hence the end mark.
    while value[0] != END_MARK:
        for unit in range(LINE):
            sums[unit] += value[0] * row[unit]
        value += 1
        row += LINE
    for unit in range(LINE):
        line[unit] = cython.cast(cython.schar, least(most(sums[unit] >> 6, -127), 127))


class AlignedLines:
    """Rows of LINE numbers, each on a cache line of its own."""

    def __init__(self) -> None:
        self.memory = Buffer()

    def grow(self, count: cython.Py_ssize_t) -> cython.int:
        if count > self.count:
            offset: cython.Py_ssize_t = cython.cast(cython.p_uchar, self.data) - self.memory.data
            self.memory.extend((count + 1) * LINE - self.memory.size)
            start: cython.p_uchar = (
                self.memory.data + -cython.cast(cython.size_t, self.memory.data) % LINE
            )
            if start != self.memory.data + offset:
                memmove(start, self.memory.data + offset, self.count * LINE)
            self.data = cython.cast(cython.p_schar, start)
            self.count = count


def line_number(word: cython.int, place: cython.int) -> cython.int:
    return (word & (KEPT - 1)) * PLACES + place


def pattern(guesses: cython.p_const_uchar, step: cython.int) -> cython.int:
    """Number the three guesses on one side of a word."""
    return (guesses[step] * GUESSES + guesses[2 * step]) * GUESSES + guesses[3 * step]


def verb_distance(guesses: cython.p_const_uchar, step: cython.int) -> cython.int:
    """Return how far off the sentence's nearest verb is on one side, or 0 if out of reach."""
    for distance in range(1, REACH + 1):
        guess: cython.int = guesses[step * distance]
        if guess in (VERB_SCORE, STOP):
            return distance * (guess == VERB_SCORE)
    return 0


class HiddenLayer:
    """Corrects doubtful scores. It holds every word's embedding, and caches their projections."""

    def __init__(self, model: dict[str, memoryview]) -> None:
        self.model = model
        self.layers = cython.cast(cython.pointer[Layer], address(model["hidden"]))
        self.patterns = cython.cast(cython.p_const_schar, address(model["patterns"]))
        self.score_layer = cython.cast(cython.p_const_short, address(model["scores"]))
        self.embeddings, self.owners, self.kept = Buffer(), Buffer(), AlignedLines()

    def forget(self) -> cython.void:
        self.embeddings.size = self.owners.size = 0

    def add_words(self, count: cython.int) -> cython.pointer[Embedding]:
        """Return room for the embeddings of the next words."""
        words: cython.Py_ssize_t = self.embeddings.size // cython.sizeof(Embedding) + count
        lines: cython.Py_ssize_t = min(words, KEPT) * PLACES
        unowned: cython.Py_ssize_t = lines * cython.sizeof(cython.int) - self.owners.size
        memset(self.owners.extend(unowned), -1, unowned)
        self.kept.grow(lines)
        room: cython.p_uchar = self.embeddings.extend(count * cython.sizeof(Embedding))
        return cython.cast(cython.pointer[Embedding], room)

    def correct(
        self, words: cython.p_const_int, guesses: cython.p_const_uchar, scores: cython.p_short
    ) -> cython.void:
        """Correct a token's scores. Its neighbours' words and guesses lie around its own."""
        units = cython.declare(cython.short[LINE])
        verb_before: cython.int = verb_distance(guesses, -1)
        verbs: cython.int = verb_before * (REACH + 1) + verb_distance(guesses, 1)
        side: cython.int = GUESSES * GUESSES * GUESSES
        lines = cython.declare(cython.p_const_schar[INPUTS])
        for place in range(PLACES - 1):
            lines[place] = self.line_of(words[place - SIDE], place)
        verb: cython.int = words[-verb_before] * (verb_before > 0)
        lines[PLACES - 1] = self.line_of(verb, PLACES - 1)
        lines[PLACES] = self.patterns + pattern(guesses, -1) * LINE
        lines[PLACES + 1] = self.patterns + (side + pattern(guesses, 1)) * LINE
        lines[PLACES + 2] = self.patterns + (2 * side + verbs) * LINE
        for unit in range(LINE):
            total: cython.short = 0
            for place in range(INPUTS):
                total += lines[place][unit]
            units[unit] = least(most(total, 0), 127)

        for score in range(SCORES):
            change: cython.int = self.score_layer[SCORES * LINE + score]
            for unit in range(LINE):
                change += self.score_layer[score * LINE + unit] * units[unit]
            scores[score] += change >> 7

    def fetch(
        self, words: cython.p_const_int, doubtful: cython.p_const_int, count: cython.int
    ) -> cython.void:
        """Start to read what `correct` will need for some tokens, so that the waits overlap."""
        owners: cython.p_int = cython.cast(cython.p_int, self.owners.data)
        touched: cython.int = 0
        for index in doubtful[:count]:
            for place in range(PLACES - 1):
                word: cython.int = words[index + place - SIDE]
                number: cython.int = line_number(word, place)
                needed: cython.int = word * (owners[number] != word)
                touched += self.kept.data[number * LINE] + self.embedding_of(needed)[0]
        self.touched = touched

    def line_of(self, word: cython.int, place: cython.int) -> cython.p_const_schar:
        """Return what a word adds to the hidden layer from one place, made when first needed."""
        number: cython.int = line_number(word, place)
        line: cython.p_schar = self.kept.data + number * LINE
        owner: cython.p_int = cython.cast(cython.p_int, self.owners.data) + number
        if owner[0] != word:
            owner[0] = word
            project(self.layers + place, self.embedding_of(word), line)
        return line

    def embedding_of(self, word: cython.int) -> cython.p_const_schar:
        return cython.cast(cython.pointer[Embedding], self.embeddings.data)[word].values


def choose(condition: cython.bint, one: cython.uchar, other: cython.uchar) -> cython.uchar:
    return one if condition else other


def decide(scores: cython.p_const_short, own: cython.uchar) -> Decision:
    """Turn a token's scores into its tag. With no branch, it is done for many tokens at once."""
    noun: cython.short = scores[NOUN_SCORE]
    adjective: cython.short = scores[ADJECTIVE_SCORE]
    number: cython.short = scores[NUMBER_SCORE]
    verb: cython.short = scores[VERB_SCORE]
    adverb: cython.short = scores[ADVERB_SCORE]
    joins: cython.short = scores[JOINS_SCORE]
    plural: cython.short = scores[PLURAL_SCORE]
    proper: cython.short = scores[PROPER_SCORE]
    other: cython.short = most(most(verb, adverb), 0)  # words that make no term are one rival
    best: cython.short = most(most(noun, adjective), most(number, other))
    second: cython.short = most(
        least(most(noun, adjective), most(number, other)),
        most(least(noun, adjective), least(number, other)),
    )
    guess: cython.uchar = choose(adverb == best, ADVERB_SCORE, NO_SCORE)
    guess = choose(verb == best, VERB_SCORE, guess)
    guess = choose(number == best, NUMBER_SCORE, guess)
    guess = choose(adjective == best, ADJECTIVE_SCORE, guess)
    guess = choose(noun == best, NOUN_SCORE, guess)

    kind: cython.uchar = choose(plural > 0, WordClass.PLURAL_NOUN, WordClass.SINGULAR_NOUN)
    kind += choose(proper > 0, WordClass.PROPER_NOUN - WordClass.SINGULAR_NOUN, 0)
    kind = choose(guess == ADJECTIVE_SCORE, own & WordRole.CLASS_BITS, kind)
    kind = choose(guess == NUMBER_SCORE, WordClass.NUMBER, kind) | choose(
        joins > 0, WordRole.JOINS, 0
    )
    role: cython.uchar = choose(guess == VERB_SCORE, WordRole.VERB, 0) | own & WordRole.NEGATION
    role |= choose(guess == ADVERB_SCORE, WordRole.ADVERB, 0)
    lead: cython.short = best - second
    return Decision(
        choose(guess <= NUMBER_SCORE, kind, role),
        choose(own & IS_STOP != 0, STOP, guess),
        choose(lead < MARGIN, CLASS_DOUBT, 0)
        | choose((guess <= NUMBER_SCORE) & (most(joins, -joins) < MARGIN), JOIN_DOUBT, 0),
    )


def describe_spelling(word: cython.pointer[LinearScores], written: Text) -> cython.void:
    """Set `own`, which is what holds for a spelling in any context."""
    degree: cython.int = 2 if word.superlative > 0 else word.comparative > 0
    is_stop: cython.bint = written.length == 1 and written.data[0] in b".?!"
    word.own = (WordClass.PLAIN_ADJECTIVE + degree) | IS_STOP * is_stop
    word.own |= WordRole.NEGATION * (word.negative > 0)


class Tagger:
    """Tags one thread's passages, and keeps each spelling's scores. Threads share the weights."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings
        self.model = model = arrays.load(MODEL)
        self.embedder = Embedder(spellings, model)
        self.padding = cython.cast(cython.pointer[Embedding], address(model["padding"]))
        self.linear_layer = cython.cast(cython.pointer[Layer], address(model["linear"]))
        self.hidden = HiddenLayer(model)
        self.linear_scores, self.scratch = AlignedLines(), Buffer()

    def catch_up(self) -> cython.int:
        """Embed and score the spellings that are new since the last call."""
        if self.generation != self.spellings.generation:
            self.generation = self.spellings.generation
            self.hidden.forget()
            self.hidden.add_words(1)[0] = self.padding[0]
            self.linear_scores.grow(1)
            project(self.linear_layer, self.padding.values, self.linear_scores.data)
            self.known = 0
        while self.known < self.spellings.table.count:
            self.add_spellings(min(EMBED_BLOCK, self.spellings.table.count - self.known))

    def add_spellings(self, count: cython.int) -> cython.int:
        first: cython.int = self.known
        added: cython.pointer[Embedding] = self.hidden.add_words(count)
        self.linear_scores.grow(first + count + 1)
        self.embedder.embed(first, count, added)
        for index in range(count):
            word: cython.pointer[LinearScores] = self.scores_of(first + index + 1)
            project(self.linear_layer, added[index].values, cython.cast(cython.p_schar, word))
            describe_spelling(word, self.spellings.form(first + index, WRITTEN))
        self.known += count

    def tag(self, slots: cython.p_const_int, count: cython.int, tags: cython.p_uchar) -> cython.int:
        """Write the class and role of each token of one passage. Call `catch_up` first."""
        self.lay_out(slots, count)
        self.add_scores(count)
        doubtful: cython.int = self.guess(count, tags)
        self.hidden.fetch(self.words, self.doubtful, doubtful)
        for index in self.doubtful[:doubtful]:
            scores: cython.p_short = self.scores + index * SCORES
            self.hidden.correct(self.words + index, self.guesses + index, scores)
            tags[index] = decide(scores, self.owns[index]).tag

    def lay_out(self, slots: cython.p_const_int, count: cython.int) -> cython.int:
        """Make room for a passage, with paddings at both ends."""
        size: cython.Py_ssize_t = count + 4 * SIDE
        self.scratch.size = 0
        room: cython.p_uchar = self.scratch.extend(size * (2 * SCORES + 11))
        memset(room, 0, size * (2 * SCORES + 4))
        self.scores = cython.cast(cython.p_short, room) + 2 * SIDE * SCORES
        self.words = cython.cast(cython.p_int, room + size * 2 * SCORES) + SIDE
        self.doubtful = self.words + size
        self.guesses = cython.cast(cython.p_uchar, self.doubtful + count) + SIDE
        self.owns = self.guesses + size
        self.doubts = self.owns + size
        memset(self.guesses - SIDE, STOP, size)
        words: cython.p_int = self.words
        for index in range(count):
            words[index] = slots[index] + 1

    def scores_of(self, word: cython.int) -> cython.pointer[LinearScores]:
        return cython.cast(cython.pointer[LinearScores], self.linear_scores.data) + word

    def add_scores(self, count: cython.int) -> cython.void:
        """Add each word's linear scores to those of the seven tokens around it."""
        word = cython.declare(LinearScores)
        for index in range(min(AHEAD, count)):
            prefetch(self.scores_of(self.words[index]))
        for index in range(-SIDE, count + SIDE):
            prefetch(self.scores_of(self.words[min(index + AHEAD, count)]))
            word = self.scores_of(self.words[index])[0]
            scores: cython.p_short = self.scores + (index - SIDE) * SCORES
            for score in range((2 * SIDE + 1) * SCORES):
                scores[score] += word.scores[score]
            self.owns[index] = word.own

    def guess(self, count: cython.int, tags: cython.p_uchar) -> cython.int:
        """Tag each token by its scores so far, and list those in doubt. Return how many."""
        scores: cython.p_const_short = self.scores
        owns: cython.p_const_uchar = self.owns
        guesses: cython.p_uchar = self.guesses
        doubts: cython.p_uchar = self.doubts
        doubtful: cython.p_int = self.doubtful
        total: cython.int = 0
        for index in range(count):
            decision: Decision = decide(scores + index * SCORES, owns[index])
            tags[index] = decision.tag
            guesses[index] = decision.guess
            doubts[index] = decision.doubt
        for index in range(count):
            doubtful[total] = index
            matter: cython.int = CLASS_DOUBT | JOIN_DOUBT * (guesses[index - 1] <= NUMBER_SCORE)
            total += doubts[index] & matter != 0
        return total
