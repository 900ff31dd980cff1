"""Prints a match's events as JSON, from compact frames: see docs/clients/compact.md.

    python3 compact.py http://localhost:3000 mat_...

Needs the packages msgpack and websockets.
"""
import asyncio
import json
import sys
from datetime import datetime, timedelta

import msgpack
import websockets

COMPACT = "rottesmell.compact.v1"
EVENTS = "ack error play slap card.played pile.won slap.wrong ping".split()
FIELDS = """matchId seq at cardCounts challenge dueTo next timeBanksMs forfeitsAt lockedUntil
    seat number card auto deadlineAt challenger chancesLeft reason cards slapRules
    slaps reactionMs roundTripMs outcome burned""".split()
CARRIED = "cardCounts challenge dueTo next timeBanksMs forfeitsAt lockedUntil".split()


def name_of(names, code):
    return names[code] if isinstance(code, int) else code


def with_names(value):
    if isinstance(value, dict):
        return {name_of(FIELDS, key): with_names(inner) for key, inner in value.items()}
    return [with_names(item) for item in value] if isinstance(value, list) else value


def later(time, ms):
    if ms is None:
        return None
    moved = datetime.fromisoformat(time[:-1]) + timedelta(milliseconds=ms)
    return moved.isoformat(timespec="milliseconds") + "Z"


def complete(data, last):
    at = later(last["at"], data["at"])
    data.update(matchId=last["matchId"], seq=last["seq"] + 1, at=at)
    if data.get("next"):
        data["next"]["deadlineAt"] = later(at, data["next"]["deadlineAt"])
    for name in ("forfeitsAt", "lockedUntil"):
        if name in data:
            data[name] = [later(at, ms) for ms in data[name]]
    for name in CARRIED:
        if name in last:
            data.setdefault(name, last[name])


class Decoder:
    """One for each socket."""

    def __init__(self):
        self.last = {}

    def decode(self, message):
        event, ref, data = msgpack.unpackb(message, strict_map_key=False)
        frame = {"event": name_of(EVENTS, event), "data": with_names(data)}
        if ref is None:
            return frame
        if frame["event"] in ("ack", "error"):
            return {**frame, "id": ref}
        if "matchId" not in frame["data"]:
            complete(frame["data"], self.last[ref])
        self.last[ref] = frame["data"]
        if frame["event"] == "match.ended":
            del self.last[ref]
        return frame


async def watch(url, match_id):
    address = url.replace("http", "ws", 1).rstrip("/") + "/v1/ws"
    async with websockets.connect(address, subprotocols=["rottesmell.json", COMPACT]) as socket:
        if socket.subprotocol != COMPACT:
            sys.exit("This server has no compact frames.")
        await socket.send(msgpack.packb(["subscribe", 1, {"matchId": match_id, "after": 0}]))
        decoder = Decoder()
        async for message in socket:
            frame = decoder.decode(message)
            if frame["event"] == "error":
                sys.exit(frame["data"]["detail"])
            print(json.dumps(frame), flush=True)
            if frame["event"] == "match.ended":
                return


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    asyncio.run(watch(*sys.argv[1:]))
