"""How the noun phrases of languages other than English are built."""

from typing import NamedTuple


class Grammar(NamedTuple):
    """The defaults are the general pattern. A list of words has spaces between them."""

    adjectives_follow: bool = True  # They may always come first.
    links: str = ""  # These join two nouns: "taux de change". The first means "of".
    has_spaces: bool = True
    elides: bool = False  # An apostrophe ends a word: "l'imprimante".
    capital_nouns: bool = False  # Then two in a row are one phrase only as a name.
    negations: str = ""
    not_nouns: str = ""  # They name nothing. Commas part them. Of several words, the second goes.
    before_noun: str = ""  # After this word, the pipeline takes a lone word for a noun.
    repairs: tuple[tuple[str, str], ...] = ()  # of its lemmas: a pattern, and what replaces it
    endings: str = ""  # of adjectives, as a pattern, where its lemmas cannot be trusted


GRAMMARS = {
    "de": Grammar(
        adjectives_follow=False,
        capital_nouns=True,
        negations="nicht nie kein keine keinen keinem keiner ohne",
        not_nouns="hallo, guten tag, guten morgen, guten abend, geehrte damen, und herren, herr, "
        "geehrte frau, gruß, gruss, grüße, grüsse, grüßen, grüssen, mfg, lg, dank, danke, "
        "im voraus, zum beispiel, mal",
        repairs=(("(?<=...)s$", ""),),  # Autos, E-Mails
        endings="e[mnrs]?",
    ),
    "nl": Grammar(
        adjectives_follow=False,
        negations="niet nooit geen zonder",
        not_nouns="hallo, hoi, goedemorgen, goedemiddag, groet, groeten, mvg, dank, heer, mevrouw, "
        "keer, beetje, in plaats",
        before_noun="de",
        # It leaves "schijv", "huiz" or "mogelijkhed", or a doubled last letter.
        repairs=((r"(.)\1$", r"\1"), ("(?<=j)o?v$|v$", "f"), ("z$", "s"), ("hed$", "heid")),
    ),
    "fr": Grammar(
        links="de d' à en",
        elides=True,
        negations="ne n' pas jamais aucun aucune sans",
        not_nouns="bonjour, bonsoir, salut, merci, cordialement, salutations, madame, monsieur, "
        "bonne journée, d' avance, fois, en train de, en train d', au lieu, à cause, par exemple, "
        "en effet, n, nº",
    ),
    "es": Grammar(
        links="de al",
        negations="no nunca sin",
        not_nouns="hola, buenos días, buenas tardes, buenas noches, gracias, saludo, saludos, "
        "de antemano, por favor, sin embargo, por ejemplo, a pesar, través, vez, veces, n, nº",
    ),
    "it": Grammar(
        links="di d'",
        elides=True,
        negations="non mai senza",
        not_nouns="ciao, salve, buongiorno, buonasera, grazie, saluti, in anticipo, per favore, "
        "ad esempio, per esempio, a causa, in grado, volta, volte, n, nº",
        before_noun="di",
    ),
    "pt": Grammar(
        links="de ao",
        negations="não nunca sem",
        not_nouns="olá, oi, bom dia, boa tarde, boa noite, obrigado, obrigada, cumprimentos, "
        "por favor, por exemplo, por causa, no entanto, partir, vez, vezes, n, nº",
        before_noun="seu",
        repairs=(("(?<=...)s$", ""),),  # Its lemmas often keep the plural's s.
    ),
    "zh": Grammar(
        adjectives_follow=False,
        has_spaces=False,
        negations="不 没 没有 未 无法 不能",
        not_nouns="你好, 您好, 谢谢, 里面, 上面, 下面, 时候",
    ),
    "ja": Grammar(
        adjectives_follow=False,
        has_spaces=False,
        negations="ない なかっ なく ん ず",
        not_nouns="お, ご, さん, 様, お 世話, ご覧, こと, もの, ため, よう, つ, 場合, 中, 後, 前, "
        "他, 際, 時, 以下, 以上, ら, たち, 上, 次, 多く, すべて, 全て",
    ),
}
