"""One real Spark for these tests: two executor processes on loopback.

TERMEX_SPARK=connect runs them through Spark Connect, and TERMEX_SPARK=large with Arrow's large
types. For another release of Spark, put its PySpark first on PYTHONPATH.
"""

import os
import shutil
import signal
import socket
from unittest import mock

import pytest

from tests.cli.running import ROOT

VARIANT = os.environ.get("TERMEX_SPARK")


@pytest.fixture(scope="package")
def remote(tmp_path_factory):
    """The folder that Hadoop serves as viewfs://test/data, where Python cannot open it."""
    return tmp_path_factory.mktemp("remote")


@pytest.fixture(scope="package")
def spark(remote):
    pytest.importorskip("pyspark")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java, which is not installed")
    from benchmarks.spark_cluster import local_cluster

    # The jobs are tiny, so compiling them well would take longer than running them.
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    settings = {
        "spark.driver.extraJavaOptions": quick,
        "spark.executor.extraJavaOptions": quick,
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "37",
        "spark.hadoop.fs.viewfs.mounttable.test.link./data": remote.as_uri(),
        "spark.sql.execution.arrow.useLargeVarTypes": str(VARIANT == "large"),
    }
    if VARIANT == "connect":
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        settings |= {
            "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
            "spark.connect.grpc.binding.address": "127.0.0.1",
            "spark.connect.grpc.binding.port": str(port),
        }
    on_interrupt = signal.getsignal(signal.SIGINT)
    with local_cluster(2, settings) as session:
        signal.signal(signal.SIGINT, on_interrupt)  # Spark 3.5 would keep its own for good.
        if VARIANT == "connect":
            from pyspark.sql.connect.session import SparkSession

            with mock.patch.dict(os.environ, SPARK_CONNECT_MODE_ENABLED="1"):
                client = SparkSession.builder.remote(f"sc://127.0.0.1:{port}").create()
                yield client
                client.stop()
        else:
            yield session


@pytest.fixture
def classic(spark):
    if VARIANT == "connect":
        pytest.skip("this needs a session with a Java driver")
    return spark


@pytest.fixture(scope="package")
def folder(remote):
    """Documents with awkward names, faults, and sizes that Spark would read in another order."""
    top = remote / "papers [2024]"
    files = {
        "a.txt": b"The Router is in the hall. The ROUTER is hot.",
        "b {1,2} [x]|y%20z.html": b"<h1>Risks</h1><p>A router needs a power cable.</p>",
        "_draft.txt": b"The Power Cable is short.",
        ".notes/year=2024/c.txt": b"A fan cools the router.",
        "empty.txt": b"",
        "large.txt": b"The power cable feeds the fan.\n\n" * 9000,
        "skipped.png": b"\x89PNG",
        "sub/broken.pdf": b"%PDF-1.7 and no more",
        "sub/caf\u00e9.txt": "The café has a fan.".encode(),
    }
    for name, content in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(content)
    shutil.copytree(ROOT / "examples" / "policies", top / "policies")
    return top
