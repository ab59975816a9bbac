"""The `roundpost` command."""

import asyncio
import logging
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import aiohttp
import discord
import typer
from dotenv import set_key
from pydantic import ValidationError
from rich.console import Console
from sqlalchemy.exc import SQLAlchemyError

from bot.client import Roundpost
from bot.config import Config
from bot.demo.script import BadScript, locate
from bot.demo.transcript import Transcript

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_HOW_TO_GET_A_TOKEN = """Roundpost needs a Discord bot token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it."""


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """D&D combat by post, a round a day. With no command, runs the bot."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if context.invoked_subcommand is None:
        run()


@app.command()
def run() -> None:
    """Run the bot."""
    config = _config()
    token = config.discord_token.get_secret_value().strip() or _ask_for_token()
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only our own loggers follow LOG_LEVEL: at DEBUG, the libraries print tokens and snapshots.
    logging.getLogger("bot").setLevel(config.log_level)
    try:
        asyncio.run(_serve(config, token))
    except discord.LoginFailure:
        _fail("Discord refused DISCORD_TOKEN. Reset the token in the developer portal, and put the new one in .env.")
    except (aiohttp.ClientError, discord.HTTPException) as error:
        _fail(f"Could not reach Discord: {error}")
    except (SQLAlchemyError, OSError) as error:
        _fail(f"Could not open the database. Check DATABASE_URL. {getattr(error, 'orig', error)}")


@app.command()
def demo(script: Annotated[str, typer.Argument(help="A script's path, or a shipped script's name.")] = "group") -> None:
    """Play a scripted fight on a simulated Discord. Needs no token."""
    if not find_spec("simcord"):
        _fail("The demo needs simcord. Install Roundpost with its extra, as roundpost[demo], or use `make demo`.")
    from bot.demo.table import play

    try:
        asyncio.run(play(locate(script), Transcript(Console())))
    except BadScript as error:
        _fail(f"{script}: {error}")


async def _serve(config: Config, token: str) -> None:
    async with Roundpost(config.database_url) as bot:
        await bot.login(token)
        clock = asyncio.create_task(bot.scheduler.run())
        try:
            await bot.connect()
        finally:
            clock.cancel()


def _config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        _fail("\n".join(f"{'.'.join(map(str, e['loc'])).upper()}: {e['msg']}" for e in error.errors()))
    except UnicodeDecodeError:
        _fail(".env is not UTF-8 text. Save it as UTF-8.")


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        _fail(f"{_HOW_TO_GET_A_TOKEN}\n  3. Set DISCORD_TOKEN to it, in the environment or in .env.")
    typer.echo(_HOW_TO_GET_A_TOKEN)
    token = ""
    while not token:
        token = typer.prompt("  3. Paste it here (it will not be shown)", hide_input=True).strip()
    saved = Path(".env")
    try:
        saved.touch()
        saved.chmod(0o600)
        set_key(saved, "DISCORD_TOKEN", token, quote_mode="never", encoding="utf-8")
    except OSError as error:
        _fail(f"Could not save .env: {error.strerror}. Set DISCORD_TOKEN in the environment instead.")
    typer.echo("Saved in .env.")
    return token


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
