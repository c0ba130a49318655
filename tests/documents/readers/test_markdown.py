from termex.documents.reading import read_bytes

PAGE = b"""---
title: Notes
---
## Stock

We sell *rope* at [the quay](https://example.org/quay).<!-- no -->

- [x] nets
- [ ] oars

| Item | Price |
| --- | --- |
| Rope | 5 |

[^1]: Cash only.
"""


def test_markup_becomes_structure_and_never_text():
    document = read_bytes(PAGE, "a.md")
    lines = document.text.split("\n\n")
    assert lines[:5] == ["title: Notes", "Stock", "We sell rope at the quay.", "☒ nets", "☐ oars"]
    assert lines[-1] == "Cash only."
    assert document.blocks[1].style.level == 2
    assert document.cell(row="Rope", column="Price") == "5"
