"""A page without a browser: its websocket, and what it has been sent."""

import asyncio
import json

from websockets import ConnectionClosed

from tests.online.people import until
from voice99.online.wire.protocol import PROTOCOL, new_token
from voice99.web.site import PAGE


async def dial(stage, address, opening, subprotocol=PAGE, origin=None):
    if isinstance(opening, dict):
        opening = {"protocol": PROTOCOL, **opening}
    options = {"origin": origin or f"http://{address}", "subprotocols": [subprotocol]}
    return await stage.socket(address, *filter(None, [opening and json.dumps(opening)]), **options)


async def ask(stage, address, opening, **options):
    """The one answer, or None if the line is closed with none."""
    try:
        return json.loads(await (await dial(stage, address, opening, **options)).recv())
    except ConnectionClosed:
        return None


class Page:
    def __init__(self, stage, name, code=None):
        self.stage, self.messages, self.lines = stage, [], []
        self.sit = {
            "type": "take_seat",
            "token": new_token(),
            "run": "",
            "name": name,
            "code": code,
        }
        self.table = self.whereabouts = self.ended = None
        self.receipts = {}

    async def open(self, address, **more):
        """Sit down, or come back with what was kept."""
        self.table = self.ended = None
        sit = {**self.sit, "site": f"http://{address}/", **more}
        self.socket = await dial(self.stage, address, sit)
        self.reading = asyncio.create_task(self._read())
        await until(lambda: self.table or self.ended)
        return self

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def say(self, text, expecting, moment=None):
        known = len(self.lines)
        await self.send("command", text=text, moment=moment or self.table["moment"])
        return await self.hears(expecting, known)

    async def hears(self, text, since=0):
        return await until(lambda: next((x for x in self.lines[since:] if text in x), None))

    async def play(self):
        """The first card, whatever it takes."""
        await self.say(self.first_card, "")
        while self.table["asking"]:
            commands = [option["command"] for option in self.board["options"]]
            await self.say("yes" if "yes" in commands else commands[0], "")

    @property
    def board(self):
        return self.table["board"]

    @property
    def hand(self):
        return list(dict.fromkeys(choice["card"] for choice in self.board["choices"]))

    @property
    def first_card(self):
        """The command that a tap on it sends."""
        return f"play {self.hand[0]}"

    @property
    def speech(self):
        return [each for message in self.messages for each in message.get("speech", ())]

    async def _read(self):
        try:
            async for text in self.socket:
                self._note(json.loads(text))
        except ConnectionClosed:
            pass

    def _note(self, message):
        self.messages.append(message)
        if message["type"] == "ended":
            self.ended = message
        elif message["type"] == "news":
            self.table = message["table"] or self.table
            self.lines += message["lines"]
            self.receipts |= {each["number"]: each["taken"] for each in message["receipts"]}
            if message["whereabouts"]:
                self.whereabouts = message["whereabouts"]
                self.sit |= {"code": self.table["code"], "place": self.whereabouts["place"]}
            if message["preferences"]:
                self.sit["settings"] = message["preferences"]["settings"]


async def two_pages(stage, address, other_address=None):
    """Ann and Bob, on Ann's first turn."""
    ann = await Page(stage, "Ann").open(address)
    bob = await Page(stage, "Bob", ann.table["code"]).open(other_address or address)
    await ann.hears("Bob joined.")
    await ann.say("start", "Your turn")
    await bob.hears("It's Ann's turn.")
    return ann, bob
