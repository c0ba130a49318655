"""Learn each word's tone from the examples in words/tones.toml, its vector, and a teacher."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import spacy
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from termex.languages.english.dictionary import EntryBits
from termex.terms.describe.tones import ToneBits

EXAMPLES = Path(__file__).with_name("words") / "tones.toml"
TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
RAREST_ZIPF = 2.2
SURE = 0.7  # a word whose likeliest tone has lower odds than this is neutral
SAID = EntryBits.ADJECTIVE | EntryBits.ADVERB | EntryBits.VERB | EntryBits.VERB_FORM
NOUNS = EntryBits.NOUN | EntryBits.PLURAL_FORM
NEVER_JUDGED = EntryBits.CAPITALISED | EntryBits.FUNCTION_WORD
TONES = {"good": ToneBits.GOOD, "bad": ToneBits.BAD, "neutral": 0}
AMOUNTS = {"wanted": ToneBits.WANTED, "unwanted": ToneBits.UNWANTED, "things": 0}


@torch.no_grad()
def teacher_scores(words: Sequence[str]) -> np.ndarray:
    """Return the teacher's log odds that each word alone is praise, scaled to suit the vectors."""
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModelForSequenceClassification.from_pretrained(TEACHER, dtype=torch.bfloat16)
    order = np.argsort(
        [len(pieces) for pieces in tokenizer(list(words))["input_ids"]], kind="stable"
    )
    scores = np.zeros((len(words), 1))
    for batch in np.array_split(order, len(words) // 128):
        inputs = tokenizer([words[index] for index in batch], padding=True, return_tensors="pt")
        blame, praise = model(**inputs).logits.float().T
        scores[batch, 0] = (praise - blame) / 16
    return scores


def judge(
    words: Sequence[str], features: np.ndarray, examples: Mapping[str, int]
) -> dict[str, int]:
    """Return the bits of the examples, and of each other word that is surely like some of them."""
    known = [index for index, word in enumerate(words) if word in examples]
    model = LogisticRegression(C=10, max_iter=1000)
    model.fit(features[known], [examples[words[index]] for index in known])
    odds = model.predict_proba(features)
    guesses = model.classes_[odds.argmax(1)] * (odds.max(1) >= SURE)
    return dict(zip(words, guesses.tolist(), strict=True)) | dict(examples)


def is_thing(entries: Mapping[str, int], word: str) -> bool:
    entry = entries.get(word, 0)
    return bool(entry & NOUNS and not entry & EntryBits.ADJECTIVE)


def slips(word: str) -> Iterator[str]:
    """Yield the usual misspellings of a long word: a letter lost, doubled, swapped or misheard."""
    for place in range(1, len(word) if len(word) > 6 else 0):
        start, letter, end = word[:place], word[place], word[place + 1 :]
        yield from (start + end, start + 2 * letter + end, start + end[:1] + letter + end[1:])
        yield from (start + vowel + end for vowel in "aei" if letter in "aei")


def learn_tones(entries: Mapping[str, int], infinitives: Mapping[str, str]) -> dict[str, int]:
    """Return the `ToneBits` of the words that have any."""
    listed = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
    vocab = spacy.load("en_core_web_lg", enable=[]).vocab

    def examples(kinds: Mapping[str, int]) -> dict[str, int]:
        return {w.replace("_", " "): int(kinds[k]) for k in kinds for w in listed[k].split()}

    def common(
        flags: int, endings: tuple[str, ...], given: Mapping[str, int]
    ) -> tuple[list[str], np.ndarray]:
        least = RAREST_ZIPF * EntryBits.ZIPF_STEPS
        usual = (
            word
            for word, entry in entries.items()
            if (entry & flags or word.endswith(endings)) and entry >> EntryBits.ZIPF_SHIFT >= least
        )
        # No people or faith is praise or blame, whatever the vectors have learned.
        plain = (w for w in usual if not entries[w] & NEVER_JUDGED)
        words = sorted(filter(vocab.has_vector, {*plain, *given}))
        return words, normalize([vocab.get_vector(word) for word in words])

    said, things = examples(TONES), examples(AMOUNTS)
    # A neutral verb is so in all its forms. "Cooled" and "fined" are not as their stems are.
    said = {form: 0 for form, verb in infinitives.items() if said.get(verb) == 0} | said
    things |= {f"{noun}s": bits for noun, bits in things.items()}
    words, vectors = common(SAID, ("er", "est"), said)
    tones = judge(words, np.hstack([vectors, teacher_scores(words)]), said)
    # The vectors take every pleasant thing for praise: "gardens", "snacks".
    tones |= {w: 0 for w in words if tones[w] == ToneBits.GOOD and is_thing(entries, w)} | said
    for word, bits in said.items():
        tones |= {
            slip: bits for slip in slips(word) if vocab.has_vector(slip) and slip not in entries
        }
    praise = (word for word, bits in said.items() if bits == ToneBits.GOOD)
    tones |= {
        f"un{w}": ToneBits.BAD
        for w in praise
        if vocab.has_vector(f"un{w}") and f"un{w}" not in said
    }
    tones |= examples({"much": ToneBits.MUCH, "little": ToneBits.LITTLE})
    nouns = judge(*common(NOUNS, (), things), things)
    found = {word: tones.get(word, 0) | nouns.get(word, 0) for word in sorted({*tones, *nouns})}
    return {word: bits for word, bits in found.items() if bits}
