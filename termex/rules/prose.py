"""Find the value that a sentence gives for a label.

A value counts only if the phrases between the two tie it to the label. So `a base salary at an
annual rate of $5` gives one, and `besides his base salary, a car allowance of $5` does not.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, pairwise, takewhile

from termex.languages.english import word_lists as lists
from termex.rules.mentions import Mention, mentions_in, text_of
from termex.rules.named_values import name_after_label
from termex.rules.phrases import DETERMINERS, VERBS, Sentence, Token, phrases_of, without_asides

DIRECT, DISTANT = range(2)  # how closely a sentence ties a value to its label
Tied = Iterator[tuple[int, Mention]]

_PREPOSITIONS = {*lists.PREPOSITIONS.split(), "as"} - {"per"}
_AUXILIARIES = {*lists.AUXILIARIES.split(), *lists.FORMS_OF_BE.split()}
_MEASURES = {*lists.MEASURES.split(), *lists.TIME_UNITS.split()}
_SAME = {*lists.SAME_THING.split(), *DETERMINERS}
_LINKS = {*lists.LINKING_WORDS.split(), *_MEASURES, *_SAME}
_BREAKS = set(lists.OTHER_SUBJECT_OPENERS.split())
_SIGNED, _BARE = ("money", "percent"), ("integer", "decimal")


def values_in_sentence(sentence: Sentence, type_name: str) -> Iterator[tuple[int, str]]:
    """Yield how closely the sentence ties each value to its label, and the value's text."""
    if type_name == "text":
        name = name_after_label(sentence) if sentence.label else ""
        if name and not _names_another(sentence, has_kinds=True):
            yield DIRECT, name
        return
    mentions = mentions_in(sentence.text, type_name)
    if not (mentions and sentence.label):
        return
    if _names_another(sentence, has_kinds=type_name in _SIGNED and len(sentence.label) == 1):
        return
    earlier = [mention for mention in mentions if mention.end() <= sentence.start]
    later = [mention for mention in mentions if mention.start() >= sentence.end]
    tied = [*_preceding(sentence, earlier, type_name)] if earlier else []
    if not tied or tied[0][0] != DIRECT:
        tied += _following(sentence, later, type_name)
    clause = takewhile(lambda token: token != ",", sentence.between(0, sentence.start)[::-1])
    least = DISTANT if tied and _has(clause, lists.SUPPOSING) else DIRECT
    yield from ((max(closeness, least), _text(sentence, mention)) for closeness, mention in tied)


def values_under(sentence: Sentence, title: str, type_name: str) -> Iterator[str]:
    """Yield the values in the sentence that opens a clause, unless they are another thing's."""
    mentions = mentions_in(sentence.text, type_name)
    subjects = {*_MEASURES, *lists.PAYMENTS.split(), *title.lower().removesuffix("s").split()}
    if type_name in _BARE and mentions[1:]:
        return  # A bare number in a clause may count anything, so there must be no other.
    for mention in mentions:
        before = without_asides(sentence.between(0, mention.start()))
        verbs = [place for place, token in enumerate(before) if token in _AUXILIARIES]
        if verbs and mention is mentions[0] and _BREAKS & {*before[verbs[0] : verbs[-1]]}:
            return  # Another clause has begun.
        # Its owner is the noun of "a $5 bonus", of "a bonus of $5" or of "Rule 5".
        owners = [*takewhile(lambda token: token.is_nominal, sentence.between(mention.end()))][-1:]
        if ("of" in before[-4:] or type_name not in _SIGNED) and "for" not in before[-4:]:
            owners += [token for token in before if token not in _LINKS][-1:]
        is_owned = any(owner.is_noun and owner.stem not in subjects for owner in owners)
        is_own = not is_owned or type_name == "date" or _has([title.lower()], lists.PAYMENTS)
        if is_own and not _has(before[-1:], "within after before plus"):
            yield _text(sentence, mention)


def _has(tokens: Iterable[str], words: str) -> bool:
    return not set(words.split()).isdisjoint(tokens)


def _text(sentence: Sentence, mention: Mention) -> str:
    """Return a value's text. The brackets of `($5)` are an aside after a noun, or a result's minus.

    Where both or neither may hold, the word before them stays, which makes the value ambiguous.
    """
    text, before = text_of(mention), sentence.between(0, mention.start())
    if not (before and text.startswith("(") and text.endswith(")")):
        return text
    is_aside = before[-1].is_noun
    is_result = _has(before, lists.RESULTS) or before[-1] in ("was", "were")
    if is_aside != is_result:
        return text[1:-1] if is_aside else text
    return sentence.text[before[-3:][0].start : mention.start()] + text


def _names_another(sentence: Sentence, has_kinds: bool) -> bool:
    """Tell whether the label only ends another name, such as `Original Effective Date`.

    If it `has_kinds`, a longer name is one of them: a `License Fee` is a fee.
    """
    if not sentence.label[-1].is_noun:
        return False
    own = sentence.modifiers
    if any(token.stem in _MEASURES for token in own):  # "30 days' Prior Notice" is a notice.
        return _has(set(own) - {"prior"}, lists.ANOTHER_THING)
    is_name = sentence.label[0].has_capital and any(t.has_capital for t in {*own[-1:]} - _SAME)
    return _has(own, lists.ANOTHER_THING) or (is_name and not has_kinds)


def _following(sentence: Sentence, mentions: list[Mention], type_name: str) -> Tied:
    """Yield the first tied value, and any listed with it: `$5 for 2004 and $6 thereafter`."""
    closeness, end = None, sentence.end
    for mention in mentions:
        gap = without_asides(sentence.between(end, mention.start()))
        after = sentence.between(mention.end())[:1]
        # After a bare comma another clause begins, unless a comma ends the value too.
        is_apart = gap == [","] and after != [","] and type_name != "date"
        # What is renewed 30 days before the end does not last that long.
        is_apart |= _has(after, "before prior in") and _has(sentence.label[-1:], lists.LASTING)
        if closeness is None and not (is_apart or _has(after, lists.COMPARISONS)):
            closeness = _closeness(sentence, gap, type_name)
        elif closeness is None or not _lists_another(gap):
            return
        if closeness is not None:
            yield closeness, mention
            end = mention.end()


def _lists_another(gap: list[Token]) -> bool:
    """Tell whether these words after a value give its time or form, and lead to the next."""
    is_qualified = len(gap) < 3 or not _PREPOSITIONS.isdisjoint(gap)
    return is_qualified and _has(gap[-1:], ", and or plus") and _AUXILIARIES.isdisjoint(gap)


def _closeness(sentence: Sentence, gap: list[Token], type_name: str) -> int | None:
    """Return how closely these words tie a later value to the label, or None if they do not."""
    is_verb = not any(token.is_noun for token in sentence.label)
    if gap[-1:] == ["to"] and _has(sentence.tokens, lists.CHANGE_WORDS):  # "rose by 10% to $5"
        gap = [*takewhile(lambda t: t not in ("by", "$", "to") and t.tag != "number", gap), gap[-1]]

    def is_tie(phrase: list[Token]) -> bool:
        head = phrase[-1]
        is_adverb = head.tag == "other" and head.endswith("ly")
        opens_value = type_name == "duration" and head is gap[-1] and not head.is_noun
        is_link = head.stem in _LINKS or head in VERBS or (is_verb and head == "and")
        return is_link or is_adverb or head in sentence.label or (opens_value and head.is_nominal)

    if not is_verb and gap and gap[0].is_noun and not is_tie(gap[:1]):
        return None  # The label only describes the next noun: "the fee review date is".
    middle = [*dropwhile(is_tie, phrases_of(gap)[::-1])][::-1]
    ties = gap[sum(map(len, middle)) :]
    is_subject = not is_verb and _has(ties, f"{lists.LINKING_VERBS} total")
    is_free = is_verb or _may_own(sentence, ties, is_subject or bool(middle))
    if not (is_free and _brings_in(sentence, ties, type_name)):
        return None
    if not middle:
        return DIRECT
    return DISTANT if ties and _says_more(middle, ties, is_verb, is_subject, type_name) else None


def _says_more(
    middle: list[list[Token]], ties: list[Token], is_verb: bool, is_subject: bool, type_name: str
) -> bool:
    """Tell whether the phrases between a label and its value only say more about the label."""
    words = [*chain.from_iterable(middle)]
    is_paid = words[0] in _AUXILIARIES and _has(words, "paid payable")
    if not (is_verb or is_paid or _has(words[:1], lists.MODIFIER_OPENERS)):
        return False
    if not is_verb and _has(words, lists.ANOTHER_THING):
        return False  # "The date of the prior agreement was"
    for previous, phrase in pairwise(middle):
        is_loose = phrase[-1].is_noun and previous[-1] not in {*_PREPOSITIONS, "."}
        if is_loose or phrase[0] in _BREAKS or (phrase[0] in ("a", "an") and not is_subject):
            return False
    if ties[0] != "of":
        return is_subject or is_verb or _has(ties, "of at")
    # "Of" belongs to the nearest noun, unless that is a party or a time: "to the Buyer of $5".
    is_party = words[-1].has_capital and _has(words[-4:], "to during")
    is_time = words[-1].tag == "number" or _has(words[-1:], lists.OCCASIONS)
    return type_name in _SIGNED and (is_party or is_time)


def _brings_in(sentence: Sentence, ties: list[Token], type_name: str) -> bool:
    """Tell whether the last words before a value give it as the whole of what is named."""
    last = next((token for token in ties[::-1] if token in _PREPOSITIONS or token in VERBS), "")
    if last == "to":
        return _has(sentence.tokens, lists.CHANGE_WORDS) or _has(ties, lists.EQUALS)
    is_part = ("less" in ties and "than" not in ties) or ties[-2:] == ["of", "which"]
    if is_part or ("and" in ties and _AUXILIARIES & {*ties}) or _has(ties, lists.CHANGE_WORDS):
        return False
    if type_name in ("date", "duration"):
        return last != "in" and (last, type_name) != ("for", "date")
    return last not in ("in", "on", "for", "from") and DETERMINERS.isdisjoint(ties[-1:])


def _may_own(sentence: Sentence, ties: list[Token], is_far: bool) -> bool:
    """Tell whether the label may have the value. In `the tax on the fee is $5`, it may not."""
    modifiers = sentence.modifiers
    before = sentence.between(0, modifiers[0].start if modifiers else sentence.start)[-2:]
    if ties[:1] == ["for"] and _has(modifiers[:1], "the such"):
        return False  # "It survives the term for 3 years"
    if _has(modifiers, "times months years") or (is_far and modifiers[-1:] == ["and"]):
        return False
    is_object = _has(before[-1:], "of on upon to in from than") and not _has(modifiers[:1], "a an")
    if not is_object or (ties[-1:] == ["to"] and "equal" not in ties):  # "a rise in the fee to $5"
        return True
    return not _has(before[:1], lists.PARTS) and bool(_MEASURES & {*before} or not is_far)


def _preceding(sentence: Sentence, mentions: list[Mention], type_name: str) -> Tied:
    """Read `$5 (the "Fee")`, `a $5 fee` and `30 days' written notice`."""
    mention = mentions[-1]
    lead = [token for token in sentence.between(0, mention.start()) if token not in DETERMINERS]
    gap, after = sentence.between(mention.end(), sentence.start), sentence.between(sentence.end)
    reach = 7 if _has(lead[-1:], "than") else 3  # "30 days but not more than 60 days"
    is_range = _has(lead[-1:], "to or and - than") and "number" in [t.tag for t in lead[-reach:]]
    is_relative = _has(lead[-1:], lists.BEFORE_OTHER_DATES) and "as" not in lead[-2:]
    is_numbering = type_name in _BARE and lead and lead[-1].is_noun  # Section 14
    if is_range or is_numbering or (is_relative and type_name == "date"):
        return
    naming = [place for place, token in enumerate(gap) if token in ("(", "referred", "known")]
    if naming and sentence.text.startswith((*"”\"'’)",), sentence.end):
        if sum(map(sentence.text[gap[naming[-1]].start : sentence.start].count, '"“”')) > 1:
            return  # The value is that of an earlier name, of which the label may be the sum.
        gap = without_asides(gap[: naming[-1]])
        if all(token.stem in _LINKS or token == "share" for token in gap):
            yield DIRECT, mention
        elif type_name in (*_SIGNED, "duration") and not (mentions[1:] or _BREAKS & {*gap[:6]}):
            yield DISTANT, mention
    elif sentence.label[-1].is_noun and any(t.is_noun and t not in _MEASURES for t in after[:1]):
        return  # The label only describes the next noun: "a $5 fee increase".
    elif type_name in _SIGNED:
        if {*gap} <= {*_SAME, *_MEASURES, "per", "in", "as"}:
            yield DISTANT, mention
    elif len(gap) < 5 and all(token.is_nominal for token in gap):
        # A number is surely no year, and no clause's number, if it is a length of time.
        is_time = any(token.stem in _MEASURES for token in gap[:2])
        if type_name == "duration" or (is_time and type_name != "date"):
            yield DIRECT, mention
