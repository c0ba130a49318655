"""How well and how fast themes are found: python -m benchmarks.themes DATA_FOLDER NLTK_DATA

Each DATA_FOLDER/themes/*.jsonl.gz holds a `text` and its `theme` on each line. One more set is the
sentences of NLTK's product reviews that were marked with one feature.

`found` is the adjusted mutual information with those themes, given only their number. `named` is
the share of rows that get the right one, given only their names. The peer is BERTopic with
all-MiniLM-L6-v2 and k-means, or the nearest name. Both tools are warm, and use all cores.
"""

import csv
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from sklearn.cluster import KMeans
from sklearn.metrics import accuracy_score, adjusted_mutual_info_score

import termex
from benchmarks.csv_file import USAGE
from benchmarks.measure import best_time, print_table, with_bytecode
from benchmarks.ranking import read_records

MARKED = re.compile(r"^([a-z ]+)\[[+-]\d\](?:\[\w+\])*\s*##(.*)$", re.M)
FEWEST_ROWS = 20  # of a feature


def features(nltk_data):
    paths = sorted(nltk_data.glob("corpora/product_reviews_*/*.txt"))
    marked = [pair for path in paths for pair in MARKED.findall(path.read_text("latin-1"))]
    records = [{"text": text, "theme": name.strip().removesuffix("s")} for name, text in marked]
    sizes = Counter(record["theme"] for record in records)
    return [record for record in records if sizes[record["theme"]] >= FEWEST_ROWS]


def compare(records, model):
    rows, gold = [r["text"] for r in records], [r["theme"] for r in records]
    names, kept = sorted(set(gold)), {}

    def own():
        kept["own"] = list(map(str, termex.themes(rows, len(names)).labels))

    def peer():
        kept["vectors"] = model.encode(rows, normalize_embeddings=True)
        topics = BERTopic(hdbscan_model=KMeans(len(names), random_state=0))
        kept["peer"] = topics.fit_transform(rows, kept["vectors"])[0]

    seconds, peer_seconds = best_time(own), best_time(peer, runs=1)
    named = list(map(str, termex.themes(rows, codebook=names, learn=True).labels))
    nearest = [names[n] for n in (kept["vectors"] @ model.encode(names).T).argmax(axis=1)]
    scores = [adjusted_mutual_info_score(gold, kept[tool]) for tool in ("own", "peer")]
    scores += [accuracy_score(gold, labels) for labels in (named, nearest)]
    speed = f"{seconds:.2f} s ({peer_seconds / seconds:.0f}x)"
    return [f"{len(rows):,}, {len(names)}", *(f"{100 * score:.1f}" for score in scores), speed]


def time_a_million(texts):
    """Time the command, with start-up, on rows that a number makes distinct."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = ([n, f"{text} #{n}"] for n, text in enumerate(islice(cycle(texts), 10**6)))
            csv.writer(file).writerows([["id", "text"], *rows])
        command = [sys.executable, "-c", USAGE, sys.executable, "-m", "termex", "themes", path]
        for flags in ([], ["--per-row"]):
            output = ["-o", path.with_name("out.csv"), "--overwrite"]
            used = subprocess.check_output([*command, *flags, *output], env=with_bytecode(path))
            yield [" ".join(["termex themes", *flags]), *(f"{float(n):.1f}" for n in used.split())]


def main(data, nltk_data):
    warnings.simplefilter("ignore")
    sets = {p.name.partition(".")[0]: read_records(p) for p in sorted(data.glob("themes/*.gz"))}
    sets["product features"] = features(nltk_data)
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    # UMAP compiles its code at its first use, which the peer is not charged for.
    BERTopic(embedding_model=model).fit([r["text"] for r in sets["product features"][::4]])
    print_table(
        "Themes",
        ["Set", "Rows, themes", "found", "BERTopic", "named", "Nearest name", "Time to find"],
        ([name, *compare(records, model)] for name, records in sets.items()),
    )
    rows = time_a_million([record["text"] for record in sets["airlines"]])
    print_table("A million tweets", ["Command", "Seconds", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
