import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
from typer.testing import CliRunner

from bot import cli


@pytest.fixture(autouse=True)
def tokens_sent(tmp_path, monkeypatch):
    """An empty working folder, and a loopback Discord that refuses every token."""
    sent = []

    class Refuser(BaseHTTPRequestHandler):
        def do_GET(self):
            sent.append(self.headers["Authorization"])
            self.send_error(401)

        def log_message(self, *arguments):
            pass

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("LOG_LEVEL", raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/roundpost.db")
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield sent
        server.shutdown()


def failure(*arguments, typed=None, **environment):
    result = CliRunner().invoke(cli.app, arguments, input=typed, env=environment, catch_exceptions=False)
    assert result.exit_code == 1
    return result.output


@pytest.mark.parametrize("arguments", [(), ("run",)])
@pytest.mark.parametrize("token", [None, "", "  "])
def test_no_token_and_no_terminal_names_the_variable(arguments, token, tokens_sent):
    assert "Set DISCORD_TOKEN" in failure(*arguments, DISCORD_TOKEN=token)
    assert not tokens_sent
    assert not Path(".env").exists()


def test_a_terminal_is_asked_once_and_the_token_is_saved_privately(monkeypatch, tokens_sent):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    Path(".env").write_text("LOG_LEVEL=warning\nDISCORD_TOKEN=\n")
    output = failure("run", typed=" \n abc.def \n")
    assert "discord.com/developers" in output
    assert "abc.def" not in output
    assert Path(".env").read_text() == "LOG_LEVEL=warning\nDISCORD_TOKEN=abc.def\n"
    assert Path(".env").stat().st_mode & 0o777 == 0o600
    assert "Paste" not in failure("run")
    assert tokens_sent == ["Bot abc.def"] * 2


def test_a_wrong_token_gets_a_plain_message():
    output = failure("run", DISCORD_TOKEN="not.this.one")
    assert "Discord refused DISCORD_TOKEN" in output
    assert "not.this.one" not in output


def test_an_unreachable_discord_gets_a_plain_message(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "Could not reach Discord" in failure("run", DISCORD_TOKEN="abc")


def test_a_dotenv_saved_on_windows_is_read_or_explained(tokens_sent):
    Path(".env").write_bytes("DISCORD_TOKEN=abc\r\n".encode("utf-8-sig"))
    failure("run")
    assert tokens_sent == ["Bot abc"]
    Path(".env").write_bytes("DISCORD_TOKEN=abc\r\n".encode("utf-16"))
    assert "Save it as UTF-8" in failure("run")


@pytest.mark.parametrize(
    ("name", "value"),
    [("LOG_LEVEL", "loud"), *(("DATABASE_URL", url) for url in ("game.db", "sqlite://", "sqlite:///:memory:"))],
)
def test_a_bad_setting_is_named(name, value):
    assert failure("run", DISCORD_TOKEN="abc", **{name: value}).startswith(f"{name}: ")
