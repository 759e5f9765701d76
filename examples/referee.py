#!/usr/bin/python3
"""Referees a video with the stackovision element: referee.py game.mp4 Ana,Bat,Chen"""
import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

PIPELINE = ("filesrc name=file ! decodebin ! videoconvert ! videoflip video-direction=auto ! "
            "stackovision name=referee ! fakesink")


def referee(video: str, players: str) -> None:
    Gst.init(None)
    pipeline = Gst.parse_launch(PIPELINE)
    pipeline.get_by_name("file").set_property("location", video)
    pipeline.get_by_name("referee").set_property("players", players)
    pipeline.set_state(Gst.State.PLAYING)
    wanted = Gst.MessageType.ELEMENT | Gst.MessageType.ERROR | Gst.MessageType.EOS
    try:
        while True:
            message = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, wanted)
            if message.type == Gst.MessageType.EOS:
                return
            if message.type == Gst.MessageType.ERROR:
                sys.exit(message.parse_error()[0].message)
            call = message.get_structure()
            if call.has_name("stackovision-ruling") and call.get_string("call") != "turn":
                verdict = call.get_string("verdict") or ""
                print(f"{call.get_double('time')[1]:5.1f}  {verdict:7}  {call.get_string('text')}")
    finally:
        pipeline.set_state(Gst.State.NULL)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    referee(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "2")
