"""Find an installed spaCy pipeline, and run it here or in a process of its own."""

import atexit
import re
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from multiprocessing import parent_process
from typing import Any

from termex.errors import MissingExtraError, OptionError
from termex.extras import require

_CODES = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh"  # spaCy's, in 3.8
_SIZES = ("lg", "md", "sm")  # A transformer, which is 30 times slower, comes last.
_UNUSED = ["parser", "senter", "ner", "entity_ruler", "entity_linker", "spancat", "textcat"]
_IDLE_SECONDS = 120

_one_at_a_time = threading.Lock()  # Threads cannot share the Japanese tokenizer.
_idle: dict[str, list[Any]] = defaultdict(list)  # for each pipeline, executors of one process
atexit.register(_idle.clear)


def installed_name(language: str) -> str:
    """Return the name of the best pipeline for a code such as `de`, or the name that is given."""
    names = sorted(entry_points(group="spacy_models").names)
    code = re.split("[-_]", language.lower())[0]
    is_name = language in names or re.fullmatch(r"[a-z]+_\w+_\w+_(sm|md|lg|trf)", language)
    found = [
        name for name in names if (name == language if is_name else name.startswith(code + "_"))
    ]
    if found:
        return min(found, key=lambda name: (*_SIZES, name[-2:]).index(name[-2:]))
    if not is_name and code not in _CODES.split():
        raise OptionError(
            f"language cannot be {language!r}. Give the name of an installed spaCy pipeline, "
            f"or one of: en, {_CODES.replace(' ', ', ')}."
        )
    name = language if is_name else f"{code}_core_{'web' if code == 'zh' else 'news'}_md"
    raise MissingExtraError(
        f"The language {language} needs a spaCy pipeline. In the termex folder, run: "
        f'pip install ".[languages]" && python -m spacy download {name}'
    )


def with_pipeline(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """Return `function(pipeline, *arguments)`.

    A pipeline holds the GIL, so each of the threads that share a job has a process do its part.
    `run/workers.py` names those threads. A child of `multiprocessing` starts none: it would wait
    for them as it ends.
    """
    if not threading.current_thread().name.startswith("termex_") or parent_process():
        with _one_at_a_time:
            return function(_load(name), *arguments)
    try:
        executor = _idle[name].pop()
    except IndexError:
        loky = require("loky", extra="languages")
        executor = loky.ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, env={"OMP_NUM_THREADS": "1"})
    answer = executor.submit(with_pipeline, name, function, *arguments).result()
    _idle[name].append(executor)
    return answer


@cache
def _load(name: str) -> Any:
    pipeline = require("spacy", extra="languages").load(name, exclude=_UNUSED)
    tables: Any = getattr(dict(pipeline.pipeline).get("lemmatizer"), "lookups", ())
    if "lemma_index" in tables:  # Searching its lists would take half of the time for French.
        index = tables.get_table("lemma_index")
        index.update({kind: set(words) for kind, words in index.items()})
    return pipeline
