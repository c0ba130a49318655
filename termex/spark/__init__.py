"""termex on Apache Spark. Each call gives a DataFrame, and executors run termex's own code."""

from termex.extras import require

require("pyspark", extra="spark")
require("pyarrow", extra="spark")

from termex.spark.documents import facts, read_folder  # noqa: E402
from termex.spark.terms import extract, lookup  # noqa: E402

__all__ = ["extract", "facts", "lookup", "read_folder"]
