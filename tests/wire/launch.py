"""`python launch.py PORT` is `roundpost run`, with Discord's address changed and every other host out of reach."""

import sys

import discord
from yarl import URL

from bot.cli import app


def refuse_other_hosts(event, arguments):
    match event, arguments:
        case ("socket.getaddrinfo", (str(host), *_)) | ("socket.connect", (_, (str(host), *_))):
            if host not in {"127.0.0.1", "::1", "localhost"}:
                raise PermissionError(f"{host} is not on loopback")


if __name__ == "__main__":
    address = f"127.0.0.1:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")
    sys.addaudithook(refuse_other_hosts)
    app(["run"])
