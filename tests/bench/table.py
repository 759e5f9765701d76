"""table.py BUILD_FOLDER VIDEO: runs the benchmarks and prints their table. See scripts/bench."""

import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 3
FFMPEG = ["ffmpeg", "-nostdin", "-v", "error"]

Command = list[str | Path]


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, of all threads
    wall: float
    megabytes: float


def say(text: str) -> None:
    print(f"==> {text}", file=sys.stderr, flush=True)


def measure(command: Command) -> Cost:
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)


def side_by_side(*commands: Command) -> list[Cost]:
    """Takes the commands in turn, so that a busy spell hits all alike, and gives their medians."""
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS)]
    return [Cost._make(statistics.median(values) for values in zip(*costs))
            for costs in zip(*rounds)]


def row(work: str, measured: str, target: str, met: bool) -> str:
    return f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |"


def limit_row(work: str, value: float, limit: float, unit: str) -> str:
    return row(work, f"{value:.3g}{unit}", f"at most {limit:g}{unit}", value <= limit)


def analyze_rows(stacko: Path, video: Path, scratch: Path) -> list[str]:
    say("analyze, beside FFmpeg")
    analyze: Command = [stacko, "analyze", "--players", "3", "--json"]
    ours, decode, detect = side_by_side(
        [*analyze, video],
        [*FFMPEG, "-i", video, "-f", "null", "-"],
        [*FFMPEG, "-i", video, "-vf", "scdet", "-f", "null", "-"])

    say("analyze, on the same video ten times over")
    measure([*FFMPEG, "-stream_loop", "9", "-i", video, "-c", "copy", scratch / "long.mp4"])
    longer = measure([*analyze, scratch / "long.mp4"])
    growth = 100 * (longer.megabytes / ours.megabytes - 1)

    def ratio(baseline: Cost) -> str:
        return f"{ours.cpu / baseline.cpu:.2f} ({ours.cpu:.2f} s to {baseline.cpu:.2f} s)"

    return [
        row("`analyze`, as a share of FFmpeg's decoding", ratio(decode), "at most 1.25",
            ours.cpu <= 1.25 * decode.cpu),
        row("The same, of FFmpeg with `-vf scdet`", ratio(detect), "below 1",
            ours.cpu < detect.cpu),
        row("Peak memory of `analyze`", f"{ours.megabytes:.0f} MB (FFmpeg {decode.megabytes:.0f})",
            "at most 150 MB", ours.megabytes <= 150),
        row("The same, ten times as long", f"{longer.megabytes:.0f} MB ({growth:+.0f}%)",
            "within 10%", abs(growth) <= 10),
    ]


def pair_row(stacko: Path, video: Path) -> str:
    """The same video stands for both cameras, so that each has the same work."""
    say("analyze, with a second camera")
    analyze: Command = [stacko, "analyze", "--players", "3", "--json", video]
    one, two = side_by_side(analyze, [*analyze, "--also", video])
    return row("`analyze --also`, against one camera",
               f"{two.cpu / one.cpu:.2f} ({two.cpu:.2f} s to {one.cpu:.2f} s)", "at most 2.2",
               two.cpu <= 2.2 * one.cpu)


def vision_rows(program: Path, video: Path) -> list[str]:
    say("vision alone")
    costs = json.loads(subprocess.check_output([program, video]))
    return [
        limit_row("Vision alone, a still frame", costs["still"], 0.15, " ms"),
        limit_row("Vision alone, a frame over the whole game", costs["game"], 0.8, " ms"),
        limit_row("Finding and reading a tower from nothing", costs["search"], 150, " ms"),
    ]


def read_row(stacko: Path, video: Path, scratch: Path) -> str:
    say("read")
    measure([*FFMPEG, "-i", video, "-frames:v", "1", "-q:v", "2", scratch / "frame.jpg"])
    [cost] = side_by_side([stacko, "read", scratch / "frame.jpg"])
    return row("`stacko read` of a JPEG, start to exit",
               f"{cost.cpu:.2f} s ({cost.wall:.2f} s by the clock)", "at most 0.3 s",
               cost.cpu <= 0.3)


def live_row(stacko: Path, scratch: Path) -> str:
    """load.js measures with no viewer first, and is stopped there."""
    say("live, in real time")
    command: Command = ["node", ROOT / "tests/live/bench/load.js", stacko,
                        ROOT / "samples/short.mp4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True,
                          env={**os.environ, "TMPDIR": str(scratch)}) as load:
        try:
            found = re.match(r"no viewer: ([\d.]+)%", next(iter(load.stdout or []), ""))
        finally:
            os.killpg(load.pid, signal.SIGINT)
    if not found:
        sys.exit("live could not be measured; try scripts/bench-live")
    return limit_row("`live` at 1080p30 from raw frames, no viewer", float(found[1]), 5,
                     "% of a core")


def describe(video: Path) -> str:
    fields = "stream=width,height,duration"
    probe = ["ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", fields]
    stream = json.loads(subprocess.check_output([*probe, "-of", "json", video]))["streams"][0]
    model = re.search(r"^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return (f"`{video.name}`, {stream['width']} × {stream['height']}, "
            f"{float(stream.get('duration', 'nan')):.0f} s; {os.cpu_count()} cores of "
            f"{model[1] if model else os.uname().machine}, "
            f"load {os.getloadavg()[0]:.1f} at the start.")


def main() -> None:
    build, video = (Path(argument).resolve() for argument in sys.argv[1:3])
    stacko = build / "stacko"
    heading = describe(video)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        rows = [*analyze_rows(stacko, video, scratch), pair_row(stacko, video),
                *vision_rows(build / "tests/bench/bench_vision", video),
                read_row(stacko, video, scratch), live_row(stacko, scratch)]
    print(heading, "", "| Work | Measured | Target | Met |", "|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
