"""Label plain text with spaCy's models, for the small tagger to learn from.

spaCy follows the conventions of OntoNotes. So the transformer also gives each word the odds of a
second head, which is fitted to the treebank on the same encoder.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
import spacy
import torch
from torch import Tensor
from torch.nn import functional

from lexicon.labels import CLASS_COUNT, COLUMNS, JOINS, joinable, to_odds
from lexicon.penn import PennToken, spacy_tokens, word_tags
from lexicon.treebank import Tagged, hyphenated_words

UNUSED_PIPES = ["ner", "lemmatizer", "attribute_ruler"]
CHUNK = 1000  # sentences that are sorted by length together, so that batches need little padding

# One scale for each token, since a few huge activations would flatten all the others.
INT8_LAYER = """
<ir_version: 9, opset_import: ["" : 18, "com.microsoft" : 1]>
layer (float[B, T, K] x) => (float[B, T, N] y) <int64[1] axes = {-1}> {
    size = Abs(x)
    peak = ReduceMax(size, axes)
    unit = Div(x, peak)
    product = com.microsoft.DynamicQuantizeMatMul(unit, weights, scales)
    scaled = Mul(product, peak)
    y = Add(scaled, bias)
}
"""


class Int8Linear(torch.nn.Module):
    """A linear layer in eight-bit arithmetic, which is several times faster on a CPU."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        weights = layer.weight.detach().numpy().T
        scales = np.abs(weights).max(axis=0) / 127
        arrays = {
            "weights": np.rint(weights / scales).astype(np.int8),
            "scales": scales,
            "bias": layer.bias.detach().numpy(),
        }
        model = onnx.parser.parse_model(INT8_LAYER)
        model.graph.initializer.extend(
            onnx.numpy_helper.from_array(array, name) for name, array in arrays.items()
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self.session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.from_numpy(self.session.run(None, {"x": x.numpy()})[0])


def load_transformer() -> spacy.Language:
    """Return en_core_web_trf with its encoder quantised."""
    nlp = spacy.load("en_core_web_trf", exclude=UNUSED_PIPES)
    for node in nlp.get_pipe("transformer").model.walk():
        for shim in node.shims:
            for parent in list(shim._model.modules()):
                for name, child in parent.named_children():
                    if isinstance(child, torch.nn.Linear):
                        setattr(parent, name, Int8Linear(child))
    return nlp


class Parsed(NamedTuple):
    """A sentence as the transformer reads it. Parts that hyphens join are one word."""

    tokens: list[PennToken]
    words: list[tuple[int, int]]
    vectors: Tensor  # for each word: the encoder's vector, and the labels of spaCy's own parse


def parse(nlp: spacy.Language, texts: Iterable[str]) -> Iterator[Parsed]:
    texts = iter(texts)
    pieces = nlp.get_pipe("transformer").model.get_ref("piece_encoder")
    while docs := [nlp.make_doc(text) for text in islice(texts, CHUNK)]:
        sizes = [len(encoded.dataXd) for encoded in pieces.predict(docs)]
        list(nlp.pipe([docs[i] for i in np.argsort(sizes, kind="stable")], batch_size=16))
        for doc in docs:
            tokens = spacy_tokens(doc)
            words = hyphenated_words(tokens)
            firsts = np.searchsorted([token.start for token in tokens], [a for a, _ in words])
            state = doc._.trf_data.last_hidden_layer_state
            starts = (np.cumsum(state.lengths) - state.lengths)[firsts]
            counts = np.add.reduceat(state.lengths, firsts)[:, None]
            means = np.add.reduceat(state.dataXd, starts) / counts
            own = to_odds(word_tags(tokens, words)) / 25
            yield Parsed(tokens, words, torch.from_numpy(np.hstack([means, own])).half())


class Head(torch.nn.Module):
    """From the vectors of a word and its neighbours to the treebank's labels."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = torch.nn.Sequential(
            torch.nn.Dropout(0.1), torch.nn.Linear(768 + COLUMNS, 192), torch.nn.GELU()
        )
        self.decide = torch.nn.Sequential(
            torch.nn.Dropout(0.1),
            torch.nn.Linear(3 * 192, 128),
            torch.nn.GELU(),
            torch.nn.Linear(128, CLASS_COUNT + 1),
        )

    def forward(self, sentences: list[Tensor]) -> Tensor:
        """Return for each word a score for each class, and one for joining the word before."""
        own = self.narrow(torch.cat(sentences).float())
        opening = torch.cat([torch.arange(len(vectors)) == 0 for vectors in sentences])[:, None]
        before, after = own.roll(1, 0) * ~opening, (own * ~opening).roll(-1, 0)
        return self.decide(torch.hstack([before, own, after]))

    def odds(self, sentence: Parsed) -> list[list[int]]:
        scores = self([sentence.vectors])
        odds = torch.hstack([scores[:, :JOINS].softmax(1), scores[:, JOINS:].sigmoid()])
        percents = (100 * odds).round().int().tolist()
        return [[*word, *row] for word, row in zip(sentence.words, percents, strict=True)]


def fit_head(parsed: list[Parsed], treebank: list[Tagged]) -> Head:
    labels = [
        to_odds(word_tags(gold.tokens, sentence.words))
        for gold, sentence in zip(treebank, parsed, strict=True)
    ]
    head = Head()
    batches = [batch for _ in range(5) for batch in torch.randperm(len(labels)).split(24)]
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=len(batches))
    for batch in batches:
        scores = head([parsed[index].vectors for index in batch])
        odds = torch.from_numpy(np.vstack([labels[index] for index in batch])) / 100
        loss = functional.cross_entropy(scores[:, :JOINS], odds[:, :JOINS])
        loss += functional.binary_cross_entropy_with_logits(
            scores[:, JOINS], odds[:, JOINS], weight=joinable(odds)
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return head


def label_carefully(texts: list[str], treebank: list[Tagged], cache: Path) -> None:
    """Label the texts that `cache` lacks with the transformer and the treebank's head."""
    if missing := _missing(texts, cache):
        nlp = load_transformer()
        head = Head()
        saved = cache.with_suffix(".head")
        if not saved.exists():
            parsed = list(parse(nlp, (sentence.text for sentence in treebank)))
            torch.save(fit_head(parsed, treebank).state_dict(), saved)
        head.load_state_dict(torch.load(saved))
        head.eval().requires_grad_(False)
        pairs = zip(missing, parse(nlp, missing), strict=True)
        _append(cache, (Tagged(text, found.tokens, head.odds(found)) for text, found in pairs))


def label_quickly(texts: list[str], cache: Path) -> None:
    """Label the texts that `cache` lacks with en_core_web_lg."""
    if missing := _missing(texts, cache):
        nlp = spacy.load("en_core_web_lg", exclude=UNUSED_PIPES)
        docs = nlp.pipe(missing, batch_size=64)
        _append(cache, (Tagged(doc.text, spacy_tokens(doc)) for doc in docs))


def read_labels(cache: Path) -> Iterator[Tagged]:
    with cache.open(encoding="utf-8") as lines:
        for text, tokens, odds in map(json.loads, lines):
            yield Tagged(text, list(map(PennToken._make, tokens)), odds)


def _missing(texts: list[str], cache: Path) -> list[str]:
    cache.touch()
    done = {sentence.text for sentence in read_labels(cache)}
    return [text for text in texts if text not in done]


def _append(cache: Path, labelled: Iterable[Tagged]) -> None:
    """Write a JSON line for each sentence as it comes, so that a run can be resumed."""
    with cache.open("a", encoding="utf-8", buffering=1) as lines:
        for sentence in labelled:
            print(json.dumps(sentence, separators=(",", ":")), file=lines)
