"""termex on Apache Spark. Each call gives a DataFrame, and executors run termex's own code."""

from termex.errors import MissingExtraError
from termex.extras import require

_version = require("pyspark", extra="spark").__version__
if not (3, 5) <= tuple(map(int, _version.split(".")[:2])) < (5, 0):
    raise MissingExtraError(f"termex works with Spark 3.5 and 4, and this is PySpark {_version}.")
require("pyarrow", extra="spark")

from termex.spark.calls import (  # noqa: E402
    abbreviations,
    describe,
    extract,
    keywords,
    locate,
    lookup,
    themes,
)
from termex.spark.documents import facts, read_folder  # noqa: E402

__all__ = [
    "abbreviations",
    "describe",
    "extract",
    "facts",
    "keywords",
    "locate",
    "lookup",
    "read_folder",
    "themes",
]
