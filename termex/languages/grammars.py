"""How the noun phrases of languages other than English are built."""

from typing import NamedTuple


class Grammar(NamedTuple):
    """The defaults are the general pattern. A list of words has spaces between them."""

    adjectives_follow: bool = True  # They may always come first.
    links: str = ""  # These join two nouns: "taux de change".
    has_spaces: bool = True
    elides: bool = False  # An apostrophe ends a word: "l'imprimante".
    capital_nouns: bool = False  # Then two in a row are one phrase only as a name.
    negations: str = ""
    not_nouns: str = ""  # The pipeline takes them for nouns, and they name nothing.
    before_noun: str = ""  # After this word, the pipeline takes a lone word for a noun.
    repairs: tuple[tuple[str, str], ...] = ()  # of its lemmas: a pattern, and what replaces it
    endings: str = ""  # of adjectives, as a pattern, where its lemmas cannot be trusted


GRAMMARS = {
    "de": Grammar(
        adjectives_follow=False,
        capital_nouns=True,
        negations="nicht nie kein keine keinen keinem keiner ohne",
        repairs=(("(?<=..[aou])s$", ""),),
        endings="e[mnrs]?",
    ),
    "nl": Grammar(
        adjectives_follow=False,
        negations="niet nooit geen zonder",
        before_noun="de",
        repairs=((r"(.)\1$", r"\1"), ("(?<=j)o?v$|v$", "f"), ("z$", "s"), ("hed$", "heid")),
    ),
    "fr": Grammar(links="de d' à en", elides=True, negations="ne n' pas jamais aucun aucune sans"),
    "es": Grammar(links="de", negations="no nunca sin", not_nouns="través vez veces"),
    "it": Grammar(links="di d'", elides=True, negations="non mai senza", before_noun="di"),
    "pt": Grammar(
        links="de",
        negations="não nunca sem",
        not_nouns="partir vez vezes",
        before_noun="seu",
        repairs=(("(?<=...)s$", ""),),
    ),
    "zh": Grammar(
        adjectives_follow=False,
        has_spaces=False,
        negations="不 没 没有 未 无法 不能",
        not_nouns="里面 上面 下面 时候",
    ),
    "ja": Grammar(
        adjectives_follow=False,
        has_spaces=False,
        negations="ない なかっ なく ん ず",
        not_nouns="こと もの ため よう つ 場合 中 後 前 他 際 時 以下 以上 ら たち 上 次 多く すべて 全て",
    ),
}
