"""Databases on the tests' server, and termex where that server can import it."""

import csv
import re
import secrets
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

from termex.cli import main
from tests.postgres_server import readable_termex

EXAMPLES = Path(__file__).parents[2] / "examples"


class Database:
    """Call it to run a statement as the superuser, and get the rows."""

    def __init__(self, url, connection):
        self.url, self.connection = url, connection

    def __call__(self, statement, *parameters):
        cursor = self.connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None

    def value(self, expression, *parameters):
        return self(f"SELECT {expression}", *parameters)[0][0]

    def in_workers(self, query):
        """Return a query's rows, having checked that only parallel workers ran termex."""
        assert re.search("Workers Launched: [1-9]", str(self(f"EXPLAIN ANALYZE {query}")))
        loaded = "import sys; return 'termex.postgres.{}' in sys.modules"
        for module in ("calls", "documents"):
            assert self.python(loaded.format(module)) == "False"
        return self(query)

    def python(self, body):
        """Return what some lines return inside the connection's server process, as text."""
        self(
            "CREATE OR REPLACE FUNCTION pg_temp.probe() RETURNS text LANGUAGE plpython3u "
            f"AS $${body}$$"
        )
        return self.value("pg_temp.probe()")


@contextmanager
def connected(url):
    with psycopg.connect(url, autocommit=True) as connection:
        yield Database(url, connection)


def create_database(postgres_url, settings=""):
    url = postgres_url.replace("+psycopg", "")
    name = f"db_{secrets.token_hex(4)}"
    with connected(url) as sql:
        sql(f"CREATE DATABASE {name} TEMPLATE template0 {settings}")
    return f"{url.rpartition('/')[0]}/{name}"


@pytest.fixture(scope="session")
def python_path(postgres_url):
    with connected(create_database(postgres_url)) as sql:
        if not sql("SELECT 1 FROM pg_available_extensions WHERE name = 'plpython3u'"):
            pytest.skip("the server lacks PL/Python (on Debian, postgresql-plpython3-*)")
        sql("CREATE EXTENSION plpython3u")
        theirs = sql.python("import sys; return sys.implementation.cache_tag")
    if theirs != sys.implementation.cache_tag:
        pytest.skip(
            f"PL/Python is {theirs}, and termex is built for {sys.implementation.cache_tag}"
        )
    with readable_termex() as folder:
        yield str(folder)


@pytest.fixture
def new_database(postgres_url, python_path):
    """Make a database that has nothing in it."""
    with ExitStack() as stack:
        yield lambda *settings: stack.enter_context(
            connected(create_database(postgres_url, *settings))
        )


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def texts():
    """The example tickets, with rows that have no text and terms that have several spellings."""
    with (EXAMPLES / "tickets.csv").open(encoding="utf-8", newline="") as file:
        tickets = [row["text"] for row in csv.DictReader(file)]
    first = [None, "We sell the Café Table.", "", "I like the CAFÉ TABLE.", " ", "A café table."]
    return first + tickets + [ticket.upper() for ticket in tickets[:40]]


@pytest.fixture(scope="session")
def installed_url(postgres_url, python_path, texts):
    url = create_database(postgres_url)
    assert main(["install-sql", url, "--python-path", python_path]) == 0
    with connected(url) as sql:
        sql("CREATE TABLE tickets (id bigint, product text, body text)")
        with sql.connection.cursor().copy("COPY tickets FROM STDIN") as copy:
            # The table's own order is not that of the ids.
            for number, text in reversed(list(enumerate(texts))):
                copy.write_row((number, f"product {number % 3}", text))
        sql("CREATE TABLE policies (name text, file bytea)")
        for path in sorted((EXAMPLES / "policies").iterdir()):
            sql("INSERT INTO policies VALUES (%s, %s)", path.name, path.read_bytes())
        sql("CREATE ROLE analyst; GRANT SELECT ON tickets TO analyst")
    return url


@pytest.fixture(scope="module")
def sql(installed_url):
    """A connection that has loaded termex already, for tests that change nothing."""
    with connected(installed_url) as database:
        yield database


@pytest.fixture
def fresh(installed_url):
    with connected(installed_url) as database:
        yield database


@pytest.fixture
def eager(fresh):
    """A connection that goes parallel even on the tests' small tables."""
    fresh("SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0")
    fresh("SET min_parallel_table_scan_size = 0; SET parallel_leader_participation = off")
    return fresh
