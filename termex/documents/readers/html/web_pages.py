"""Mark what a site puts around a page's own text as running matter.

That is navigation, sidebars, footers, cookie notices, comments and lists of links. trafilatura and
the ports of Readability give the text alone, with none of its styles, and take longer than the
whole of our reading.
"""

import re
from functools import lru_cache
from itertools import accumulate, compress, groupby
from operator import mul
from typing import NamedTuple

from termex.documents.blocks import Line, Role
from termex.languages.english.sentences import is_finished

_PARAGRAPH = 80  # characters outside links
_ARTICLE = 400  # characters of content
_LEAST_LINKS, _LEAST_TEASERS, _MOST_TEASER_LINES, _MOST_CELLS = 4, 3, 8, 15
_HOLDERS = {"td", "th", "li", "dd", "dt", "pre"}  # Their text is content, however short.
_CHAPTER_TAGS = {"section", "h1", "h2", "h3", "h4", "h5", "h6"}
_PLAIN = {"p", "td"}  # With no name and no link, these tell nothing.
_ARTICLE_TAGS = {"div", "article", "main", "td", "body"}

# The whole of a name. One such as `article-header` holds only a part.
_ARTICLE_NAME = re.compile(
    r"(?:^| )(?:main|article|post|entry|story|(?:main|page|site)?[-_]?content)(?: |$)", re.I
)

# How sure a tag or a name makes it that an element is no content.
_NOTICE, _FRAME, _TALK, _EXTRA = "notice", "frame", "talk", "extra"  # Talk is readers' comments.
_TAGS = dict.fromkeys(("nav", "aside", "footer", "menu"), _FRAME) | {"dialog": _NOTICE}
_TAGS |= dict.fromkeys(("button", "option", "figcaption", "textarea"), _EXTRA)
_NAME = re.compile(
    r"""(?P<content>footnotes?|o?embed\w*|tweet|changes)
    |(?P<notice>cookies?|consent|gdpr|modal|\w*popup|dialog)
    |(?P<frame>(?:main|top|sub|site|page|side|global|mega)?(?:nav|navbar|navigation|menus?|footer)
        |\w*sidebar|breadcrumbs?|masthead|contentinfo|complementary)
    |(?P<talk>comments?|commentlist|disqus|respond|reply|replies)
    |(?P<extra>aside|rail|toolbar|topbar|pagination|pager|dropdown|overlay|skip
        |share|sharing|sharedaddy|social|follow|newsletter|subscribe|subscription|signup|login
        |related\w*|recommend\w*|popular|trending|recirc\w*|promo|teaser|outbrain|taboola|widget
        |ads?|advert\w*|sponsor\w*|copyright|disclaimer|breaking|cta|logo|slider|carousel
        |banner|search|byline|author|bio|meta|tags|date|time|timestamp|caption|credits?|gallery)
    """,
    re.VERBOSE,
)
_STOCK_LINE = re.compile(
    r"""(?:advert(?:isement)?|sponsored|comments?|subscribe|share(?:\ this.{0,12})?|loading)\W*$
    |(?:read\ (?:more|also|next)|related(?:\ \w+)?|tag(?:s|ged)?|filed\ under|photo|image)\ ?:
    |skip\ to\ |continue\ reading|you\ m\w+\ also\ like|(?:published|updated):\ .*\d:\d\d
    |(?:.*[.?!]\ )?(?:(?:sign\ up|subscribe)\ (?:for|to)\ (?:our|.{0,60}newsletter)
        |follow\ .{2,90}\ on\ (?:twitter|facebook|instagram))
    |.*\((?:image|photo|credit)[\w\ ]{0,10}:[^()]*\)$|.{0,60}getty\ images\)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_TALK_TITLE = re.compile(
    r"(?P<lead>(?:show|view|read|all|readers?['’]?|user|[\d,]+) )*"
    r"(?:comments?|replies|(?:responses|discussion)(?= ?\())(?P<count> ?\(\d+\))?",
    re.IGNORECASE,
)
# The whole of a sidebar's name. One such as `sidebar-fixed` may be the layout around the article.
_PLACE = r"(?:[-_]|left|right|main|primary|secondary|site|blog|\d)*"
_SIDE = r"(?:side[-_]?(?:bar|col|column)|rail|widget-area|complementary)"
_SIDE_NAME = re.compile(rf"(?<!\S){_PLACE}{_SIDE}{_PLACE}(?!\S)", re.IGNORECASE)
_NOTE_OR_PRICE = re.compile(r"\A[\W\d]|[$€£%]")  # Such small print is the page's own.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A class such as `has-sidebar` or `tag-social` tells about the page, not about the element.
_ABOUT_THE_PAGE = re.compile(r"\b(?:has|with|no|not|without|is|tag|category)[-_]", re.I)


class _Region(NamedTuple):
    """An element's lines. An element comes after those within it."""

    start: int
    stop: int
    tag: str
    kind: str | None
    is_aside: bool  # beyond doubt, however much it holds


class WebPage:
    """Gathers a page's lines and elements, and marks those that are the site's own."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._regions: list[_Region] = []
        self._articles: list[tuple[int, int]] = []  # the lines of what the page calls its article
        # For each line:
        self._own: list[int] = []  # its characters outside links
        self._content: list[int] = []  # the same, if it reads as content, else 0
        self._is_link: list[bool] = []
        self._kept: list[bool] = []

    def add_line(self, line: Line, linked: int) -> None:
        own = max(len(line.text) - linked, 0)
        self.lines.append(line)
        self._own.append(own)
        self._content.append(own if own >= _PARAGRAPH else 0)
        self._is_link.append(own * 4 < len(line.text))
        self._kept.append(line.role is Role.BODY)

    def add_region(self, tag: str, start: int, attributes: dict[str, str]) -> None:
        stop = len(self.lines)
        if start == stop:
            return
        if tag in _HOLDERS and stop - start == 1 and not self._is_link[start]:
            self._content[start] = self._own[start]
        if not attributes and tag in _PLAIN and stop - start == 1 and not self._is_link[start]:
            return
        get = attributes.get
        names = get("class", ""), get("id", ""), get("role", "")
        title = tag in ("details", "section") and _TALK_TITLE.fullmatch(self.lines[start].text)
        is_talk = title and (title.lastgroup or tag == "details")  # A chapter has no count.
        kind = _TALK if is_talk else _named(tag, *names)
        is_sidebar = tag not in ("body", "main") and _SIDE_NAME.search(" ".join(names))
        is_aside = is_talk or (kind == _FRAME and tag in _TAGS) or is_sidebar
        self._regions.append(_Region(start, stop, tag, kind, bool(is_aside)))
        if _ARTICLE_NAME.search(" ".join((tag, *names))):
            self._articles.append((start, stop))

    def mark(self) -> None:
        if not any(self._is_link) and not any(region.kind for region in self._regions):
            return
        has_frame = self._drop_asides()
        has_frame |= self._drop_named(_NOTICE, 0.95) | self._drop_named(_FRAME, 0.7)
        # A menu's links may share one line.
        links, kept_links = sum(self._is_link), self._totals(self._is_link)[-1]
        is_site = has_frame and (links >= _LEAST_LINKS or kept_links < links)
        if is_site:
            self._drop_named(_TALK, 0.5)
            self._drop_named(_EXTRA, 0.5)
            self._drop_teasers()
            self._drop_around_article()
            self._drop_links()
            self._drop_labels()
        else:
            self._drop_menus()
        if any(self._kept):
            headline = next((line.text for line in self.lines if line.style.level == 1), None)
            for line, kept in zip(self.lines, self._kept, strict=True):
                # A window's title goes too, if it has the site's name or repeats the headline.
                is_repeat = headline and headline in line.text
                if not kept and (is_site or line.role is Role.BODY or is_repeat):
                    line.role = Role.RUNNING

    def _totals(self, values: list) -> list[int]:
        """Return running totals over the lines that are still kept."""
        return list(accumulate(map(mul, values, self._kept), initial=0))

    def _drop(self, start: int, stop: int) -> None:
        self._kept[start:stop] = [False] * (stop - start)

    def _drop_named(self, kind: str, most: float) -> bool:
        """Drop the elements of a kind, unless one holds over `most` of the content."""
        content, before = self._totals(self._content), self._kept[:]
        titles = self._totals([line.style.level == 1 for line in self.lines])
        for start, stop, *_ in (region for region in self._regions if region.kind == kind):
            held = content[stop] - content[start]
            is_titled = titles[stop] > titles[start] and held * 4 > content[-1]
            follows_article = kind == _TALK and content[start] > _ARTICLE
            if follows_article or (held <= most * content[-1] and not is_titled):
                self._drop(start, stop)
        left = self._totals(self._content)[-1]
        if kind in (_TALK, _EXTRA) and left < min(content[-1] / 5, _ARTICLE):
            self._kept = before  # On a forum, the comments are the page.
        return self._kept != before

    def _drop_asides(self) -> bool:
        """Drop sidebars and comments of any length, if a title and a sentence lie outside them."""
        before, content = self._kept[:], self._totals(self._content)
        titles = self._totals([line.style.level == 1 for line in self.lines])
        most = [(a, b) for a, b in self._articles if content[b] - content[a] > content[-1] / 2]
        for start, stop, _, kind, _ in (region for region in self._regions if region.is_aside):
            holds_article = kind != _TALK and any(start <= a and b <= stop for a, b in most)
            if not holds_article and titles[stop] == titles[start]:
                self._drop(start, stop)
        rest = list(compress(self.lines, self._kept))
        top = next((n for n, line in enumerate(rest) if 0 < line.style.level <= 2), len(rest))
        if not any(is_finished(line.text) for line in rest[top + 1 :] if not line.style.level):
            self._kept = before
        return self._kept != before

    def _drop_teasers(self) -> None:
        """Drop links to other pages and their first words, unless they are all that there is."""
        content, before = self._totals(self._content), self._kept[:]
        teasers = {
            start: stop
            for start, stop, tag, *_ in self._regions
            if 1 < stop - start <= _MOST_TEASER_LINES
            and tag in ("article", "li", "div")
            and self._is_teaser(start, stop)
            and 0 < content[stop] - content[start] < 1.5 * _ARTICLE
        }
        for start, stop in teasers.items() if len(teasers) >= _LEAST_TEASERS else ():
            self._drop(start, stop)
        if self._totals(self._content)[-1] < min(content[-1] / 2, 3 * _ARTICLE):
            self._kept = before

    def _is_teaser(self, start: int, stop: int) -> bool:
        """Say whether lines open with a linked title, perhaps labelled, or lie between links."""
        is_titled = any(
            self.lines[at].style.level and self._is_link[at] for at in (start, start + 1)
        )
        return is_titled or (self._is_link[start] and self._is_link[stop - 1])

    def _drop_around_article(self) -> None:
        """Drop what lies around the innermost element that holds most of the content."""
        content = self._totals(self._content)
        for start, stop, tag, *_ in self._regions:
            holds_most = content[stop] - content[start] >= 0.8 * content[-1] > _ARTICLE
            if holds_most and tag in _ARTICLE_TAGS and not self._is_in_chapter(start):
                self._keep_chapters(range(start))
                self._keep_chapters(range(stop, len(self.lines)))
                return

    def _is_in_chapter(self, index: int) -> bool:
        """Say whether the line is a subheading, or closely follows one that is not the first."""
        levels = [line.style.level for line in compress(self.lines[: index + 1], self._kept)]
        follows = max(levels[-3:], default=0) > 1 and sum(level > 1 for level in levels) > 1
        return follows or self.lines[index].style.level > 1

    def _keep_chapters(self, outside: range) -> None:
        """Of lines outside the article, keep its title, and content under a subheading."""
        heading = -1
        for index in [index for index in outside if self._kept[index]]:
            level = self.lines[index].style.level
            if level or self._is_link[index]:
                heading = index if 1 <= level <= 3 and not self._is_link[index] else -1
            self._kept[index] = heading == index and level == 1 and not outside.start
            is_in_chapter = not level and heading >= 0 and self.lines[heading].style.level > 1
            if is_in_chapter and self._content[index]:
                self._kept[index] = self._kept[heading] = True

    def _drop_links(self) -> None:
        """Drop each element that is mostly links. A cell of a table of data may be one."""
        links, own = self._totals(self._is_link), self._totals(self._own)
        content = self._totals(self._content)
        size = self._totals([len(line.text) for line in self.lines])
        in_data = [False] * len(self.lines)
        for start, stop, tag, *_ in reversed(self._regions):
            has_content = content[stop] > content[start]
            has_links = links[stop] > links[start]
            if tag == "tr" and has_content and stop - start <= _MOST_CELLS:
                in_data[start:stop] = [True] * (stop - start)
            is_mostly_links = (own[stop] - own[start]) * 2 < size[stop] - size[start]
            if has_links and is_mostly_links and not (has_content or in_data[start]):
                self._drop(start, stop)

    def _drop_labels(self) -> None:
        """Drop a site's stock lines and, after the article, small print and orphaned headings."""
        sizes = [
            line.style.size for line in compress(self.lines, map(mul, self._content, self._kept))
        ]
        small = 0.8 * sorted(sizes)[len(sizes) // 2] if sizes else 0
        is_last = self._totals(self._content)[-1] > _ARTICLE
        for index in [index for index, kept in enumerate(self._kept) if kept][::-1]:
            line = self.lines[index]
            is_stock = len(line.text) < 2 * _PARAGRAPH and _STOCK_LINE.match(line.text)
            is_small = line.style.size < small and not _NOTE_OR_PRICE.search(line.text)
            is_last = is_last and bool(
                is_stock or is_small or line.style.level or line.text[-1] == ":"
            )
            self._kept[index] = not (is_stock or is_last)

    def _drop_menus(self) -> None:
        """Drop each run of links that stands before or after all of a plain page's content."""
        content = self._totals(self._content)
        stop = 0
        for is_link, run in groupby(self._is_link):
            start, stop = stop, stop + len(list(run))
            at_edge = content[-1] and content[start] in (0, content[-1])
            if is_link and at_edge and stop - start >= _LEAST_LINKS:
                self._drop(start, stop)


def _named(tag: str, classes: str, identifier: str, role: str) -> str | None:
    """Return the kind of element that the names suggest."""
    if tag in _CHAPTER_TAGS or classes == "section":  # Its ID is made from its heading.
        identifier = ""
    names = f"{classes} {identifier} {role}"
    kinds = {_TAGS.get(tag)}.union(*map(_kinds_of, names.split()))
    if tag in ("html", "body", "main") or ("content" in kinds and "caption" not in names.lower()):
        return None
    return next((kind for kind in (_NOTICE, _FRAME, _TALK, _EXTRA) if kind in kinds), None)


@lru_cache(maxsize=8192)
def _kinds_of(name: str) -> frozenset[str | None]:
    words = _WORD.findall(_ABOUT_THE_PAGE.split(name)[0])
    return frozenset(match.lastgroup for word in words if (match := _NAME.fullmatch(word.lower())))
