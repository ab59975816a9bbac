"""A throwaway PostgreSQL server: `python -m tests.postgres COMMAND...` runs a command with TEST_POSTGRES_URL set."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg
from sqlalchemy import make_url


@asynccontextmanager
async def fresh_database(server_url):
    name = f"roundpost_test_{secrets.token_hex(8)}"
    await _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        await _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


async def _execute(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@contextmanager
def server():
    programs, account, password = _programs(), _account(), secrets.token_hex(16)
    with TemporaryDirectory(prefix="roundpost-postgres-") as folder:
        data, log, password_file = (Path(folder, name) for name in ("data", "log", "password"))
        password_file.write_text(password)
        if account:
            for path in (folder, password_file):
                os.chown(path, account["user"], account["group"])

        def run(program, *arguments):
            command = [programs / program, "--pgdata", data, *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            if done.returncode:
                sys.exit(f"{program} failed:\n{done.stderr}{log.read_text() if log.exists() else ''}")

        access = ("--username=roundpost", "--auth=scram-sha-256", f"--pwfile={password_file}")
        run("initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync")
        port = _free_port()
        # Tests kill the bot, never the machine, so the server need not wait for the disk.
        settings = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c max_connections=300"
        try:
            run("pg_ctl", "start", "--wait", "--log", log, "--options", settings)
            yield f"postgresql://roundpost:{password}@127.0.0.1:{port}/postgres"
        finally:
            if (data / "postmaster.pid").exists():
                run("pg_ctl", "stop", "--wait", "--mode=immediate")


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        sys.exit("PostgreSQL's server is not installed. On Debian or Ubuntu: sudo apt install postgresql")
    return Path(initdb).resolve().parent


def _account():
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for number in (signal.SIGTERM, signal.SIGHUP):  # Exit by an exception, so that the server is stopped.
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    with server() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "TEST_POSTGRES_URL": url}))
