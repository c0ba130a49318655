"""Label plain text with spaCy's models, for the small tagger to learn from.

spaCy follows the conventions of OntoNotes. So the transformer also gives each token the class
probabilities of a second head, which is fitted to the treebank on the same encoder.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import spacy
import torch
from spacy.tokens import Doc

from lexicon.treebank import Tagged
from termex.english.penn import CLASSES, token_class

UNUSED_PIPES = ["ner", "lemmatizer", "attribute_ruler"]
CHUNK = 2000  # sentences that are sorted by length together, so that batches need little padding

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


def parse(nlp: spacy.Language, texts: Iterable[str]) -> Iterator[tuple[Doc, torch.Tensor]]:
    """Yield each text, in order, parsed and with the encoder's vector for each token."""
    texts = iter(texts)
    pieces = nlp.get_pipe("transformer").model.get_ref("piece_encoder")
    while docs := [nlp.make_doc(text) for text in islice(texts, CHUNK)]:
        sizes = [len(encoded.dataXd) for encoded in pieces.predict(docs)]
        list(nlp.pipe([docs[i] for i in np.argsort(sizes, kind="stable")], batch_size=48))
        for doc in docs:
            state = doc._.trf_data.last_hidden_layer_state
            sums = np.add.reduceat(state.dataXd, np.cumsum(state.lengths) - state.lengths)
            yield doc, torch.from_numpy(sums / state.lengths[:, None]).float()


def new_head() -> torch.nn.Module:
    return torch.nn.Sequential(
        torch.nn.Dropout(0.1),
        torch.nn.Linear(768, 192),
        torch.nn.ReLU(),
        torch.nn.Linear(192, len(CLASSES) + 1),
    )


def fit_head(nlp: spacy.Language, treebank: list[Tagged]) -> torch.nn.Module:
    """Return a classifier from the encoder's vectors to the treebank's classes."""
    vectors, classes = [], []
    parsed = parse(nlp, (sentence.text for sentence in treebank))
    for sentence, (doc, states) in zip(treebank, parsed, strict=True):
        gold = {(start, end): token_class(*rest) for start, end, *rest in sentence.tokens}
        shared = [token for token in doc if (token.idx, token.idx + len(token)) in gold]
        vectors.append(states[[token.i for token in shared]])
        classes += [gold[token.idx, token.idx + len(token)] for token in shared]
    inputs, targets = torch.cat(vectors), torch.tensor(classes)
    head = new_head()
    batches = [batch for _ in range(5) for batch in torch.randperm(len(targets)).split(256)]
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=len(batches))
    for batch in batches:
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(head(inputs[batch]), targets[batch]).backward()
        optimizer.step()
        schedule.step()
    return head


def label_carefully(texts: list[str], treebank: list[Tagged], cache: Path) -> None:
    """Label the texts that `cache` lacks with the transformer and the treebank's head."""
    if missing := _missing(texts, cache):
        nlp = load_transformer()
        head = new_head()
        saved = cache.with_suffix(".head")
        if not saved.exists():
            torch.save(fit_head(nlp, treebank).state_dict(), saved)
        head.load_state_dict(torch.load(saved))
        head.eval().requires_grad_(False)
        _append(
            cache,
            (
                (doc, (100 * head(states).softmax(1)).round().int().tolist())
                for doc, states in parse(nlp, missing)
            ),
        )


def label_quickly(texts: list[str], cache: Path) -> None:
    """Label the texts that `cache` lacks with en_core_web_lg."""
    if missing := _missing(texts, cache):
        nlp = spacy.load("en_core_web_lg", exclude=UNUSED_PIPES)
        _append(cache, ((doc, []) for doc in nlp.pipe(missing, batch_size=64)))


def read_labels(cache: Path) -> Iterator[Tagged]:
    with cache.open(encoding="utf-8") as lines:
        yield from (Tagged(*json.loads(line)) for line in lines)


def _missing(texts: list[str], cache: Path) -> list[str]:
    cache.touch()
    done = {sentence.text for sentence in read_labels(cache)}
    return [text for text in texts if text not in done]


def _append(cache: Path, labelled: Iterable[tuple[Doc, list[list[int]]]]) -> None:
    """Write a JSON line for each sentence as it comes, so that a run can be resumed."""
    with cache.open("a", encoding="utf-8", buffering=1) as lines:
        for doc, percents in labelled:
            tokens = [(token.idx, token.idx + len(token), token.tag_, token.dep_) for token in doc]
            print(json.dumps([doc.text, tokens, percents], separators=(",", ":")), file=lines)
