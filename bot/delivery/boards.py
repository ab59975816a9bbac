"""Keeps the pinned board true. It is always redrawn from the present state."""

import logging
from collections.abc import Awaitable

import discord
from sqlalchemy import Connection

from bot.components.controls import controls
from bot.delivery.sending import (
    ARCHIVED,
    DENIED,
    GONE,
    TOO_MANY_EDITS,
    UNKNOWN_MESSAGE,
    already_sent,
    is_lasting,
    nonce,
    only,
)
from bot.render.board import board_pages
from bot.render.messages import Button, Handle
from bot.store import encounters, outbox
from bot.store.database import Database
from bot.store.encounters import Stored
from bot.store.outbox import Board
from rules.views import view

logger = logging.getLogger(__name__)


class Boards:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self.client, self.database = client, database

    async def redraw(self, encounter: int, cut_off: bool) -> None:
        stored, board = await self.database.read(_load, encounter)
        if board.drawn == stored.version and not cut_off:
            return
        try:
            await self._draw(stored, board, cut_off)
        except discord.HTTPException as error:
            reopen = self.client.http.edit_channel
            if not is_lasting(error) or (
                error.code == ARCHIVED and await _if_allowed(reopen(stored.channel_id, archived=False))
            ):
                raise
            logger.warning("encounter %s: Discord refused the board with code %s", encounter, error.code)
            if error.code in (*GONE, *DENIED, ARCHIVED):
                await self.database.write(outbox.abandon if error.code in GONE else outbox.park, encounter)

    async def _draw(self, stored: Stored, board: Board, cut_off: bool) -> None:
        channel = self.client.get_partial_messageable(stored.channel_id)
        texts, pages = board_pages(view(stored.encounter, None)), board.pages
        for index, text in enumerate(texts):
            embed, digest = discord.Embed(description=text, colour=discord.Colour.dark_gold()), nonce(text)
            old, old_digest = pages[index] if index < len(pages) else (0, "")
            if old and ((digest == old_digest and not cut_off) or await _edit(channel.get_partial_message(old), embed)):
                pages[index] = (old, digest)
                continue
            title = "📌 Board" + f", page {index + 1}" * bool(index)
            found = cut_off and await already_sent(self.client, channel.history(limit=200), title, board.started_by)
            if found:
                await _edit(channel.get_partial_message(found), embed)
            else:
                status = controls((Button("Status", Handle("status", stored.id)),) * (not index))
                once = nonce(stored.channel_id, stored.id, index, old, board.drawn)
                found = (await channel.send(title, embed=embed, view=status, allowed_mentions=only(), nonce=once)).id
            await _if_allowed(channel.get_partial_message(found).pin())
            pages[index : index + 1] = [(found, digest)]
            await self.database.write(outbox.save_board, stored.id, board.drawn, pages)
        for spare, _ in pages[len(texts) :]:
            await _if_allowed(channel.get_partial_message(spare).delete())
        if stored.encounter.phase == "ended":
            for message, _ in pages[: len(texts)]:
                await _if_allowed(channel.get_partial_message(message).unpin())
        await self.database.write(outbox.save_board, stored.id, stored.version, pages[: len(texts)])


def _load(connection: Connection, encounter: int) -> tuple[Stored, Board]:
    return encounters.by_id(connection, encounter), outbox.board(connection, encounter)


async def _edit(message: discord.PartialMessage, embed: discord.Embed) -> bool:
    """False if it has to be posted afresh."""
    try:
        await message.edit(embed=embed, allowed_mentions=only())
    except discord.HTTPException as error:
        if error.code == TOO_MANY_EDITS:
            await _if_allowed(message.delete())
        elif error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True


async def _if_allowed(request: Awaitable[object]) -> bool:
    try:
        await request
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        return False
    return True
