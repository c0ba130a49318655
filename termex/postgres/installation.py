"""Run the install script on a server."""

from termex.errors import DatabaseError, OptionError
from termex.sources.addresses import display_name
from termex.sources.databases.connections import connect, database_errors, parse_url


def run_script(url: str, script: str) -> None:
    if parse_url(url).get_backend_name() != "postgresql":
        raise OptionError(
            f"{display_name(url)} is not a PostgreSQL URL. "
            "The form is postgresql://user:password@host/database."
        )
    try:
        with connect(url) as connection, database_errors(url, "install in"):
            connection.execution_options(isolation_level="AUTOCOMMIT", no_parameters=True)
            connection.exec_driver_sql(script)
    except DatabaseError as error:
        raise DatabaseError(str(error).replace("plpy.Error: ", "")) from None
