"""The options that run a command on Spark. Only their use imports it."""

import argparse
from collections.abc import Callable
from functools import wraps

from termex.errors import OptionError

Run = Callable[[argparse.Namespace], None]


def add_spark_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Spark").add_argument
    add("--spark", metavar="MASTER", help='run on Spark: "local[*]", yarn, spark://host:7077')
    add(
        "--spark-conf",
        action="append",
        type=_setting,
        metavar="KEY=VALUE",
        help="a Spark setting; may be repeated",
    )


def may_use_spark(run: Run) -> Run:
    """Give a command `args.cluster`, which is None without --spark."""

    @wraps(run)
    def run_somewhere(args: argparse.Namespace) -> None:
        args.cluster = None
        if args.spark is not None:
            import termex.spark  # noqa: F401 (It says so if PySpark is missing.)
            from termex.cli.cluster import open_cluster

            with open_cluster(args) as args.cluster:
                run(args)
        elif args.spark_conf:
            raise OptionError("--spark-conf goes with --spark. Add that.")
        else:
            run(args)

    return run_somewhere


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise argparse.ArgumentTypeError("write KEY=VALUE, as in spark.executor.memory=4g")
    return key, value
