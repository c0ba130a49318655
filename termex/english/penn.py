"""Turn the Penn Treebank tags of a treebank or of spaCy into the classes of termex's words."""

from collections.abc import Iterable, Sequence

Token = tuple[int, int, str, str]  # start, end, Penn tag, dependency relation

OTHER = 0
CLASSES = {"NN": 1, "NNS": 2, "NNP": 3, "NNPS": 4, "JJ": 5, "JJR": 6, "JJS": 7, "CD": 8}
NOUN, ADJECTIVE, NUMBER = CLASSES["NN"], CLASSES["JJ"], CLASSES["CD"]
PARTICIPLES = ("VBN", "VBG")
NOMINAL_RELATIONS = ("compound", "nsubj", "nsubjpass", "obj", "dobj", "pobj")


def token_class(tag: str, relation: str) -> int:
    """Return the class of one token. A participle that modifies a noun is an adjective."""
    if tag in PARTICIPLES and relation == "amod":
        return ADJECTIVE
    return CLASSES.get(tag, OTHER)


def word_classes(tokens: Sequence[Token], words: Iterable[tuple[int, int]]) -> list[int]:
    """Return a class for each (start, end) of `words`. Both arguments are in text order."""
    classes = []
    first = 0
    for start, end in words:
        while first < len(tokens) and tokens[first][1] <= start:
            first += 1
        last = first
        while last < len(tokens) and tokens[last][0] < end:
            last += 1
        classes.append(_joined_class(tokens[first:last]))
    return classes


def _joined_class(parts: Sequence[Token]) -> int:
    """Return the class of a word that the other tokenizer may have split."""
    if not parts:
        return OTHER
    _, _, tag, relation = parts[-1]
    last = token_class(tag, relation)
    if len(parts) == 1:
        return last
    first = token_class(*parts[0][2:])
    if not any(part[2] == "HYPH" for part in parts[1:]):
        # "5kg" is a noun, and so is the "dogs" of "dogs'".
        return last or first
    if tag.startswith("NN"):
        return last
    if tag == "CD":  # "COVID-19", "twenty-one"
        return first or last
    if last:
        return last
    # "well-known", "built-in" and "follow-up" end in a word of no class, so their role decides.
    relations = {part[3] for part in parts}
    if relations & {"amod", "acomp"}:
        return ADJECTIVE
    if parts[0][2].startswith("NN") and tag not in PARTICIPLES and not tag.startswith("VB"):
        return first
    return NOUN if tag in ("RP", "IN") and relations.intersection(NOMINAL_RELATIONS) else OTHER
