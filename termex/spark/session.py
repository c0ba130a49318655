"""A session for the length of one command, whose failures are one line each."""

import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from termex import errors
from termex.spark.hadoop import java_cause

_ONE_MACHINE = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.memory": "4g",
    "spark.ui.enabled": "false",
}
_OUR_ERROR = re.compile(r"^termex\.errors\.(\w+): (.*)", re.MULTILINE)
_PYTHON_ERROR = re.compile(r"^[\w.]+Error: .*", re.MULTILINE)
_LOGGED_ERROR = re.compile("Exception|Error|JAVA|java: ")
_LOG_LEVEL = "spark.log.level"


@contextmanager
def running(master: str, settings: Mapping[str, str]) -> Iterator[SparkSession]:
    """Start a session and stop it at the end. One that is active already is used and left."""
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pyspark")  # They are for programmers.
        session = SparkSession.getActiveSession() or stack.enter_context(_start(master, settings))
        try:
            yield session
        except (Py4JError, PySparkException) as error:
            raise _explained(error) from None


def _start(master: str, settings: Mapping[str, str]) -> SparkSession:
    defaults = {"spark.app.name": "termex", "spark.master": master}
    if master.startswith("local"):
        defaults |= _ONE_MACHINE
    # A driver that spark-submit did not start takes the executors' Python from here alone.
    if "spark.pyspark.python" in settings:
        os.environ["PYSPARK_PYTHON"] = settings["spark.pyspark.python"]
    elif master.startswith(("local", "spark:")):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = SparkSession.Builder().config(map={**defaults, **settings})
    with TemporaryFile() as log:
        try:
            with _output_to(sys.stderr if _LOG_LEVEL in settings else log):
                return builder.getOrCreate()
        except (Py4JError, PySparkException) as error:
            log.seek(0)
            lines = log.read().decode(errors="replace").splitlines()
            faults = filter(_LOGGED_ERROR.search, reversed(lines))
            is_java = isinstance(error, Py4JJavaError)
            cause = java_cause(error) if is_java else next(faults, str(error))
            raise errors.TermexError(
                f"Spark cannot start on {master}: {cause.strip().rstrip('.')}. "
                "Check --spark and --spark-conf, and that Java 17 is installed."
            ) from None


@contextmanager
def _output_to(file: IO) -> Iterator[None]:
    """Java inherits these for good, so its log stays out of the result and the messages."""
    kept = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    try:
        for descriptor in kept:
            os.dup2(file.fileno(), descriptor)
        yield
    finally:
        for descriptor, original in kept.items():
            os.dup2(original, descriptor)
            os.close(original)


def _explained(error: Exception) -> errors.TermexError:
    """Return the error that an executor raised, out of the traceback that Spark hands on."""
    message = str(error)
    if ours := _OUR_ERROR.findall(message):
        kind, message = ours[-1]
        return getattr(errors, kind)(message)
    if "No module named" in message or "Cannot run program" in message:
        advice = "Install termex for the executors, and name their Python in spark.pyspark.python."
    else:
        advice = f"For Spark's log, add --spark-conf {_LOG_LEVEL}=WARN."
    cause = (
        java_cause(error) if isinstance(error, Py4JJavaError) else message.strip().splitlines()[0]
    )
    cause = [cause, *_PYTHON_ERROR.findall(message)][-1]
    return errors.TermexError(f"The Spark job failed: {cause.rstrip('.')}. {advice}")
