"""Build the dictionary from WordNet, SCOWL, wordfreq, inflect and the lists in words/."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import inflect
import nltk
import wordfreq
from nltk.corpus.reader import WordNetCorpusReader

from lexicon.british import american_spellings
from lexicon.files import save_dictionary
from lexicon.tones import learn_tones
from termex.languages.english.dictionary import TONE_MARK, EntryBits

WORDS = Path(__file__).with_name("words")
PARTS_OF_SPEECH = {
    "n": EntryBits.NOUN,
    "v": EntryBits.VERB,
    "a": EntryBits.ADJECTIVE,
    "r": EntryBits.ADVERB,
}
SCOWL_LISTS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
RARITIES = {10: 0, 20: 0, 35: 1, 40: 1, 50: 2, 55: 2, 60: 2, 70: 3}  # by SCOWL level
RAREST = 3 << EntryBits.RARITY_SHIFT
UNLISTED_WORD_ZIPF = 2.8  # a word this common is kept for its frequency alone
RAREST_PLURAL_ZIPF = 1.4
RAREST_VERB_ZIPF = 1.8
PLURAL_LEAD = 0.9  # powers of ten by which a plural may be commoner than its singular
SPELLED = re.compile("[^aeiouy]{2,3}[^aeoy]")  # letter by letter: PDF, SKU
LONGEST_COMPOUND = 3  # words

Entries = defaultdict[str, int]


def word_list(name: str) -> list[str]:
    lines = (WORDS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def case_flag(word: str) -> int:
    return EntryBits.LOWER_CASE if word == word.lower() else EntryBits.CAPITALISED


def add_wordnet(entries: Entries, wordnet: WordNetCorpusReader) -> None:
    """Add each word's parts of speech, and the compound nouns."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, count in _senses(wordnet):
        uses[key.partition("%")[0]]["?nvara"[int(key.partition("%")[2][0])]] += 1 + 5 * count
    for synset in wordnet.all_synsets():
        part = synset.pos().replace("s", "a")
        for name in synset.lemma_names():
            word = name.replace("_", " ")
            if (
                "." in word
                or word.isdigit()
                or (" " in word and (part != "n" or word.count(" ") >= LONGEST_COMPOUND))
            ):
                continue
            if " " in word and case_flag(word) == EntryBits.CAPITALISED and not word.endswith("s"):
                continue  # people, places and the Latin names of species would double the file
            commonest = uses[name.lower()].most_common(1)[0][0]
            entries[word.lower()] |= PARTS_OF_SPEECH[part] | case_flag(word)
            entries[word.lower()] |= (
                list(PARTS_OF_SPEECH).index(commonest) << EntryBits.COMMONEST_SHIFT
            )
            if part == "n" and word[0].isupper() and word.endswith("s"):
                entries[word.lower()] |= EntryBits.SINGULAR_NAME


def _senses(wordnet: WordNetCorpusReader) -> Iterator[tuple[str, int]]:
    """Yield each sense's key, and how often WordNet's tagged corpus has it."""
    with wordnet.open("index.sense") as lines:
        for key, _, _, count in map(str.split, lines):
            yield key, int(count)


def add_scowl(entries: Entries, scowl: Path) -> set[str]:
    """Add SCOWL's words and how rare each is. Return those that it lists as names."""
    rarities: dict[str, int] = {}
    names = set()
    for level, rarity in RARITIES.items():
        for path in (path for name in SCOWL_LISTS for path in scowl.glob(f"{name}-*.{level}")):
            for word in path.read_text(encoding="utf-8").split():
                if not word.endswith("'s"):
                    entries[word.lower()] |= case_flag(word)
                    rarities.setdefault(word.lower(), rarity)
                    if word.istitle():
                        names.add(word.lower())
    for word in entries:
        entries[word] |= rarities.get(word, 3) << EntryBits.RARITY_SHIFT
    return names


def regular_singulars(word: str) -> list[str]:
    """Return what a word could be the regular plural of, likeliest first."""
    if len(word) < 3 or not word.endswith("s") or word.endswith("ss") or " " in word:
        return []
    found = [word[:-1]]
    if word.endswith("ies"):
        found.append(word[:-3] + "y")
    elif word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        found.append(word[:-2])
    return found


def find_singulars(
    entries: Entries, wordnet: WordNetCorpusReader, names: set[str]
) -> dict[str, str]:
    """Map plurals to singulars. They are made from singulars, since inflect clips "harness"."""
    nouns = {word for word, entry in entries.items() if entry & EntryBits.NOUN and " " not in word}
    choices: defaultdict[str, set[str]] = defaultdict(set)
    pluralise = inflect.engine().plural_noun
    for noun in nouns:
        # Names are many, and few have a plural in use.
        if entries[noun] & EntryBits.LOWER_CASE and zipf(noun) > 1.5:
            choices[pluralise(noun)].add(noun)
    with wordnet.open("noun.exc") as lines:
        for plural, *singulars in map(str.split, lines):
            if plural not in nouns:
                choices[plural].update(nouns.intersection(singulars))
    for word in entries:
        choices[word].update(stem for stem in regular_singulars(word) if stem in entries)

    singulars = {}
    for plural, stems in choices.items():
        stems = {stem for stem in stems if len(stem) > 2 and stem != plural}
        regular = stems.intersection(regular_singulars(plural))
        if plural in entries and not entries[plural] & EntryBits.LOWER_CASE:
            # "Canadians" and "Sundays" are plurals, but "Roberts" and "Vegas" are not.
            stems = {
                stem for stem in regular if _is_kind(stem, wordnet) or _lead(stem, plural) > 1.5
            }
        elif plural in nouns:
            # It has a meaning of its own. "Sales" is still a plural, but "physics" is not.
            stems = {stem for stem in regular & nouns if _lead(stem, plural) > -1}
            stems = set() if plural.endswith(("ics", "us", "is")) else stems
        elif plural.endswith("ics"):
            stems &= nouns  # "analytics" is a field, since "analytic" is no noun
        if stems:
            singulars[plural] = max(sorted(stems), key=lambda stem: _fit(stem, plural, entries))
    singulars |= settle_unlisted(entries, names)
    listed = word_list("irregular_plurals")
    singulars.update(zip(listed[::2], listed[1::2], strict=True))
    for word in word_list("no_singular") + word_list("function_words"):
        singulars.pop(word, None)
        entries.setdefault(word, RAREST)  # an unknown word's plural would be guessed
    return singulars


def settle_unlisted(entries: Entries, names: set[str]) -> dict[str, str]:
    """Judge by use the words in -s that no list has. Return the plurals that a guess would miss.

    A word whose supposed singular is hardly ever written, such as "kubernetes", gets an entry.
    """
    singulars = {}
    for word in wordfreq.iter_wordlist("en"):
        if zipf(word) < RAREST_PLURAL_ZIPF:
            break
        stems = regular_singulars(word)
        if word in entries or not (stems and word.isalpha() and word.isascii()):
            continue
        stem = max(stems, key=zipf)
        case = entries.get(stem, 0) & (EntryBits.LOWER_CASE | EntryBits.CAPITALISED)
        is_acronym = (case == EntryBits.CAPITALISED and stem not in names) or SPELLED.fullmatch(
            stem
        )
        if zipf(word) - max(zipf(stem), 1) > PLURAL_LEAD:
            entries[word] = 0
        elif _lead(stem, word) > 0.3 and (
            (is_acronym and len(stem) > 2) or word.endswith(("ies", "ches"))
        ):
            singulars[word] = stem
    return singulars


def zipf(word: str) -> float:
    return wordfreq.zipf_frequency(word, "en")


def _lead(word: str, other: str) -> float:
    """Return by how many powers of ten a word is commoner than another."""
    return zipf(word) - zipf(other)


def _is_kind(word: str, wordnet: WordNetCorpusReader) -> bool:
    """Does a word first name a kind of thing, not one person or place?"""
    senses = wordnet.lemmas(word, "n")
    return bool(senses) and not senses[0].synset().instance_hypernyms()


def _fit(stem: str, plural: str, entries: Entries) -> float:
    """Prefer a common noun, then a frequent word, then the least change: "toe" before "to"."""
    common_noun = EntryBits.NOUN | EntryBits.LOWER_CASE
    is_noun = entries[stem] & common_noun == common_noun
    return 4 * is_noun + _lead(stem, plural) + 0.8 * (stem + "s" == plural)


def add_verb_forms(entries: Entries, wordnet: WordNetCorpusReader) -> dict[str, str]:
    """Mark the inflected verbs, and return the infinitive of those in common use."""
    infinitives = {}
    for word, entry in entries.items():
        if " " not in word and (verbs := set(wordnet._morphy(word, "v")) - {word}):
            entries[word] |= EntryBits.VERB_FORM
            inflected = (
                not entry & EntryBits.VERB or word in wordnet._exception_map["v"]
            )  # not "seed"
            if inflected and zipf(word) > RAREST_VERB_ZIPF:
                infinitives[word] = max(sorted(verbs), key=zipf)
    return infinitives


def add_place_openers(entries: Entries, wordnet: WordNetCorpusReader) -> None:
    """Make adjectives of the words that only open names of places, as "New" does: San, Puerto."""
    places = (each for each in wordnet.all_synsets("n") if each.lexname() == "noun.location")
    names = [name.split("_") for place in places for name in place.lemma_names()]
    for word in sorted({name[0].lower() for name in names if name[1:] and name[0].istitle()}):
        is_word = (
            len(wordnet.morphy(word) or "") > 2 or entries.get(word, 0) & EntryBits.FUNCTION_WORD
        )
        if word.isalpha() and len(word) > 2 and not is_word:
            entries[word] &= ~(EntryBits.PLURAL_FORM | EntryBits.LOWER_CASE)
            entries[word] |= EntryBits.ADJECTIVE | EntryBits.CAPITALISED


def add_singulars(
    entries: Entries, singulars: dict[str, str], names: set[str]
) -> list[tuple[int, str]]:
    """Give each plural the number of its rule, and return the rules."""
    edits = {}
    for plural, singular in sorted(singulars.items()):
        shared = max(size for size in range(len(plural) + 1) if singular.startswith(plural[:size]))
        edit = (len(plural) - shared, singular[shared:])
        if edit[0] and (plural[shared:] + edit[1]).isascii() and len(edit[1]) <= 14:
            edits[plural] = edit
    rules = [(0, ""), *(edit for edit, _ in Counter(edits.values()).most_common(255))]
    numbers = {edit: number for number, edit in enumerate(rules)}
    for plural, edit in edits.items():
        stem = entries[singulars[plural]]
        if plural not in entries:
            entries[plural] = stem & (EntryBits.LOWER_CASE | EntryBits.CAPITALISED) | RAREST
        entries[plural] |= numbers.get(edit, 0) << EntryBits.RULE_SHIFT
        entries[plural] |= EntryBits.PLURAL_FORM * bool(stem & EntryBits.NOUN)
        if plural in names and entries[plural] & EntryBits.LOWER_CASE:  # Gates, Woods
            entries[plural] |= EntryBits.SINGULAR_NAME
    return rules


def add_frequencies(entries: Entries) -> None:
    for step, words in enumerate(wordfreq.get_frequency_list("en")):
        level = 9 - step / 100
        for word in words:
            if word in entries or (
                level >= UNLISTED_WORD_ZIPF and word.isalpha() and word[-1] != "s"
            ):
                entries[word] |= (
                    round(min(level, 7.9) * EntryBits.ZIPF_STEPS) << EntryBits.ZIPF_SHIFT
                )


def open_wordnet(nltk_data: Path) -> WordNetCorpusReader:
    nltk.data.path.insert(0, str(nltk_data))
    with warnings.catch_warnings(action="ignore"):  # that it has English alone
        return WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)


def build(nltk_data: Path, scowl: Path) -> None:
    """Write the dictionary into the package."""
    wordnet = open_wordnet(nltk_data)
    entries: Entries = defaultdict(int)
    add_wordnet(entries, wordnet)
    names = add_scowl(entries, scowl)
    rules = add_singulars(entries, find_singulars(entries, wordnet, names), names)
    infinitives = add_verb_forms(entries, wordnet)
    add_frequencies(entries)
    for name, flag in (
        ("function_words", EntryBits.FUNCTION_WORD),
        ("acronyms", EntryBits.ALSO_ACRONYM),
        ("generic", EntryBits.GENERIC),
    ):
        for word in word_list(name):
            entries[word] |= flag
    add_place_openers(entries, wordnet)
    american = american_spellings(scowl, word_list("british"))
    tones = learn_tones(entries, infinitives)
    entries.update({word + chr(TONE_MARK): bits for word, bits in tones.items()})
    save_dictionary(dict(sorted(entries.items())), rules, american, infinitives)
