"""Start a PostgreSQL server on loopback, in a folder that is removed afterwards."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_postgres():
    """Return the folder of the server's programs, which Debian keeps off the PATH."""
    on_path = shutil.which("initdb")
    if on_path:
        return Path(on_path).parent
    return max(
        (p.parent for p in Path("/usr/lib/postgresql").glob("*/bin/initdb")),
        default=None,
    )


@contextmanager
def running_postgres(programs, environment=None):
    """Yield the superuser's URL."""
    # The server refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        password = secrets.token_hex(8)
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run(
                [programs / program, "-D", "data", *arguments],
                user=user,
                cwd=folder,
                env=os.environ | (environment or {}),
                check=True,
                stdout=subprocess.DEVNULL,
            )

        run("initdb", "-Upostgres", "-Amd5", "--pwfile=password", "-EUTF8", "--no-locale", "-N")
        settings = f"-p {port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "-l", "log", "-o", settings, "-w", "start")
        try:
            yield f"postgresql+psycopg://postgres:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
