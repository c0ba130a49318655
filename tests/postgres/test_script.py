"""termex install-sql, and the script that it runs or prints."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from termex.postgres.catalog import FUNCTIONS
from tests.cli.running import ROOT, termex_fixture  # noqa: F401
from tests.postgres_server import find_postgres

TRY = "SELECT * FROM termex.terms('We sell bicycles.')"
LEFT_OVER = """SELECT nspname FROM pg_namespace WHERE nspname = 'termex'
UNION SELECT extname FROM pg_extension WHERE extname = 'plpython3u'"""


@pytest.fixture
def empty(new_database):
    return new_database()


@pytest.fixture
def install(termex, python_path):
    return lambda url, folder=python_path: termex("install-sql", url, "--python-path", folder)


def test_the_printed_script_installs_through_psql(termex, empty, python_path):
    script = termex("install-sql", "--python-path", python_path).out
    psql = [find_postgres() / "psql", "-X", "-v", "ON_ERROR_STOP=1", empty.url]
    done = subprocess.run(psql, input=script, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert empty(TRY) == [("bicycle", 1)]


def test_a_second_install_keeps_views_and_grants(install, empty):
    result = install(empty.url)
    assert result.status == 0
    assert "postgres:***@" in result.err
    empty(f"CREATE VIEW found AS {TRY}; CREATE VIEW tallied AS SELECT termex.tally('a', 1)")
    empty("REVOKE USAGE ON SCHEMA termex FROM PUBLIC")
    assert install(empty.url).status == 0
    assert empty("TABLE found") == [("bicycle", 1)]
    assert not empty.value("has_schema_privilege('public', 'termex', 'USAGE')")


def test_a_virtual_environment_with_an_awkward_name(install, empty, python_path):
    environment = Path(python_path, "o'brien $$ 100% {é} \\")
    packages = environment / "lib/python{}.{}/site-packages".format(*sys.version_info)
    packages.mkdir(parents=True)
    (packages / "termex.pth").write_text(python_path)
    for path in (environment, *environment.rglob("*")):
        path.chmod(0o755)
    assert install(empty.url, environment).status == 0
    assert empty(TRY) == [("bicycle", 1)]


def test_a_python_without_termex_is_explained_and_nothing_is_left(install, empty):
    result = install(empty.url, "/no/such/folder")
    assert result.status == 1
    assert re.search(r"No module named 'termex'.* -m venv .*--python-path", result.err)
    assert len(result.err.splitlines()) == 1
    assert empty(LEFT_OVER) == []


def test_a_server_without_plpython_is_explained(install, empty):
    empty("SET allow_system_table_mods = on; ALTER VIEW pg_available_extensions RENAME TO every")
    empty("CREATE VIEW pg_catalog.pg_available_extensions AS TABLE every LIMIT 0")
    assert re.search(r"lacks PL/Python.*postgresql-plpython3-\d\d", install(empty.url).err)


def test_only_a_superuser_installs(install, empty):
    empty("CREATE ROLE clerk LOGIN PASSWORD 'secret'")
    url = re.sub("//.*@", "//clerk:secret@", empty.url)
    message = install(url).err
    assert "Only a superuser" in message
    assert "secret" not in message
    empty("CREATE SCHEMA termex AUTHORIZATION clerk")
    assert "belongs to a role that is no superuser" in install(empty.url).err


def test_functions_of_another_release_say_so(termex, empty, python_path, install, monkeypatch):
    script = termex("install-sql", "--python-path", python_path).out
    empty(re.sub(r'("parse_number", )"\w+"', r'\1"older"', script))
    with pytest.raises(psycopg.Error, match="Run termex install-sql"):
        empty("SELECT termex.parse_number('1')")
    assert install(empty.url).status == 0
    assert empty.value("termex.parse_number('1')") == 1
    monkeypatch.setattr("termex.postgres.script.FINGERPRINT", "newer")
    assert "different releases" in install(empty.url).err
    assert empty.value("termex.parse_number('2')") == 2


def test_a_database_in_latin_1(install, new_database):
    sql = new_database("ENCODING 'LATIN1'")
    assert install(sql.url).status == 0
    assert sql("SELECT * FROM termex.terms('We like the café.')") == [("café", 1)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shop.db"], "not a PostgreSQL URL"),
        (["--python-path", "venv"], "Give a full path"),
    ],
)
def test_a_mistake_is_named(termex, tmp_path, arguments, message):
    result = termex("install-sql", *arguments)
    assert (result.status, result.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.err


def test_the_manual_runs_and_names_every_function(fresh):
    manual = (ROOT / "docs" / "postgresql.md").read_text("utf-8")
    for statement in re.findall(r"```sql\n(.*?)```", manual, re.S):
        assert fresh(statement), statement
    for function in FUNCTIONS:
        if not function.name.startswith("_"):
            names = [f"termex.{function.name}(", *(p.split()[0] for p in function.parameters)]
            assert [name for name in names if name not in manual] == []


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_upgrade_keeps_views_and_grants(install, empty, release):
    role = f"linguist_{release.replace('.', '_')}"
    packed = Path(__file__).with_name(f"install-{release}.sql.gz").read_bytes()
    script = gzip.decompress(packed).decode()
    # Its check of the server's Python would want the old code.
    empty(re.sub(r"DO LANGUAGE plpython3u \$\$.*?\$\$;", "", script, flags=re.S))
    empty(f"""CREATE VIEW found AS {TRY};
        CREATE VIEW ranked AS
            SELECT * FROM termex.extract('VALUES (''A dog.'')', threshold => 1, against => NULL);
        CREATE VIEW settings AS SELECT termex.options(mode => 'nouns');
        CREATE ROLE {role};
        REVOKE ALL ON FUNCTION termex.lookup, termex._lookup, termex.terms FROM PUBLIC;
        GRANT EXECUTE ON FUNCTION termex.lookup, termex._lookup TO {role} WITH GRANT OPTION""")
    rights = """SELECT proname,
        array(SELECT unnest(coalesce(proacl, acldefault('f', proowner)))::text ORDER BY 1)
        FROM pg_proc WHERE proname IN ('lookup', '_lookup', 'terms', 'extract')
        AND pronamespace = 'termex'::regnamespace ORDER BY 1"""
    before = empty(rights)
    for _ in range(2):
        assert install(empty.url).status == 0
        assert empty(rights) == before
        assert empty(TRY) == empty("TABLE found") == [("bicycle", 1)]
        assert empty("TABLE ranked") == [("dog", 1)]
        assert empty("TABLE settings") == [({"mode": "nouns"},)]
    empty(f"SET ROLE {role}")
    assert empty("SELECT * FROM termex.lookup('A dog.', ARRAY['dog'])") == [("dog", 1)]
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        empty(TRY)


def test_a_character_that_the_database_lacks_gets_a_stand_in(install, new_database):
    sql = new_database("ENCODING 'LATIN1'")
    assert install(sql.url).status == 0
    page = "<p>It&rsquo;s caf&eacute; &minus;5 in &#321;&oacute;d&#378;, 1,332<sup>4</sup></p>"
    assert sql.value("termex.document_text(%s)", page) == "It's café -5 in ?ódz, 1,332?"
    table = "<table>" + "".join(f"<tr><td>Sum<td>&euro;{n}" for n in (1, 2))
    with pytest.raises(psycopg.Error, match="EUR1"):
        sql.value("termex.cell(%s, 'Sum', 1)", table)
    assert sql.value("termex.cell(%s, 'Sum', 1, skip_errors => true)", table) is None


def test_a_virtual_environment_as_windows_lays_it_out(install, empty, python_path):
    packages = Path(python_path, "windows", "Lib", "site-packages")
    packages.mkdir(parents=True)
    (packages / "termex.pth").write_text(python_path)
    assert install(empty.url, packages.parents[1]).status == 0
