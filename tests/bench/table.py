"""table.py BUILD_FOLDER VIDEO [TWIN]: runs the benchmarks, and prints their table.

See scripts/bench.
"""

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
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "samples/short.mp4"
EMPTY_TABLE = ROOT.parent / "shared/footage/games/daylight.mp4"
ANALYZE = ["analyze", "--players", "3", "--json"]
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


def row(work: str, baseline: str, measured: str, target: str, met: bool) -> str:
    """`baseline` is what the first release, commit b254901, measured on an idle machine."""
    return f"| {work} | {baseline} | {measured} | {target} | {'yes' if met else '**no**'} |"


def limit_row(work: str, baseline: str, value: float, limit: float, unit: str) -> str:
    return row(work, baseline + unit, f"{value:.3g}{unit}", f"{limit:g}{unit}", value <= limit)


def at_1080p(video: Path, scratch: Path) -> Path:
    if min(probe(video)["width"], probe(video)["height"]) >= 1080:
        return video
    say(f"scaling {video.name} to 1080p")
    scaled = scratch / f"{video.stem}-1080p.mp4"
    measure([*FFMPEG, "-i", video, "-vf", "scale=-2:1080", "-preset", "veryfast", scaled])
    return scaled


def share_row(stacko: Path, video: Path, work: str, baseline: str) -> tuple[str, Cost, Cost]:
    say(f"analyze {video.name}, beside FFmpeg")
    ours, decode = side_by_side([stacko, *ANALYZE, video],
                                [*FFMPEG, "-i", video, "-f", "null", "-"])
    measured = f"{ours.cpu / decode.cpu:.2f}× ({ours.cpu:.2f} s to {decode.cpu:.2f} s)"
    return row(work, baseline, measured, "0.5×", ours.cpu <= 0.5 * decode.cpu), ours, decode


def analyze_rows(stacko: Path, video: Path, scratch: Path) -> list[str]:
    share, ours, decode = share_row(
        stacko, video, "Analysing 1080p, CPU against decode-only FFmpeg", "1.8× (720p)")
    empty = [share_row(stacko, EMPTY_TABLE, "The same, on an empty table", "0.85×")[0]
             ] if EMPTY_TABLE.exists() else []

    say("analyze, on the same video four times over, and with a second camera")
    measure([*FFMPEG, "-stream_loop", "3", "-i", video, "-c", "copy", scratch / "long.mp4"])
    longer = measure([stacko, *ANALYZE, scratch / "long.mp4"])
    growth = 100 * (longer.megabytes / ours.megabytes - 1)
    # The same video stands for both cameras, so that each has the same work.
    pair = measure([stacko, *ANALYZE, video, "--also", video])
    return [
        share, *empty,
        row("Peak memory at 1080p", "130 MB",
            f"{ours.megabytes:.0f} MB (FFmpeg {decode.megabytes:.0f})", "80 MB",
            ours.megabytes <= 80),
        row("The same, four times as long", "flat", f"{longer.megabytes:.0f} MB ({growth:+.0f}%)",
            "within 10%", abs(growth) <= 10),
        row("`analyze --also`, against one camera", "–", f"{pair.cpu / ours.cpu:.2f}×", "2.2×",
            pair.cpu <= 2.2 * ours.cpu),
    ]


def people_row(stacko: Path, video: Path, twin: Path) -> str:
    say("analyze, with people and without")
    crowded, empty = side_by_side([stacko, *ANALYZE, video], [stacko, *ANALYZE, twin])
    return limit_row("A game with people, against the same game without", "up to 6",
                     crowded.cpu / empty.cpu, 1.3, "×")


def search_row(program: Path, video: Path) -> str:
    say("vision alone")
    costs = json.loads(subprocess.check_output([program, video]))
    say(f"a frame takes {costs['game']:.2f} ms, and a still one {costs['still']:.2f} ms")
    return limit_row("Finding and reading a tower from nothing", "63", costs["search"], 35, " ms")


def read_row(stacko: Path, video: Path, scratch: Path) -> str:
    say("read")
    measure([*FFMPEG, "-i", video, "-frames:v", "1", "-q:v", "2", scratch / "frame.jpg"])
    [cost] = side_by_side([stacko, "read", scratch / "frame.jpg"])
    return limit_row("`stacko read` as a process", "0.19", cost.cpu, 0.08, " s")


def first_figure(script: str, pattern: str, arguments: Command, scratch: Path) -> float:
    """The scripts go on to measure with many viewers, and are stopped before that."""
    command: Command = ["node", ROOT / "tests/live/bench" / script, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True,
                          env={**os.environ, "TMPDIR": str(scratch)}) as child:
        try:
            for line in child.stdout or []:
                if found := re.search(pattern, line):
                    return float(found[1])
        finally:
            os.killpg(child.pid, signal.SIGINT)
    sys.exit("live could not be measured; try scripts/bench-live")


def live_rows(stacko: Path, video: Path, scratch: Path) -> list[str]:
    say("live, in real time")
    game = video if video.with_suffix(".json").exists() else SAMPLE
    delay = first_figure("latency.js", r"from clearing: .* percentile (-?[\d.]+|Infinity)",
                         [stacko, game], scratch)
    load = first_figure("load.js", r"no viewer: ([\d.]+)%", [stacko, SAMPLE], scratch)
    return [
        limit_row("Live, hand clear to call, 95th percentile", "0.37", delay, 0.25, " s"),
        limit_row("Live at 1080p30 from raw frames, no viewer", "4", load, 5, "% of a core"),
    ]


def probe(video: Path) -> dict[str, Any]:
    fields = "stream=width,height,duration"
    command: Command = ["ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", fields]
    return json.loads(subprocess.check_output([*command, "-of", "json", video]))["streams"][0]


def describe(video: Path) -> str:
    stream = probe(video)
    model = re.search(r"^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return (f"`{video.name}`, {stream['width']} × {stream['height']}, "
            f"{float(stream.get('duration', 'nan')):.0f} s; {os.cpu_count()} cores of "
            f"{model[1] if model else os.uname().machine}, "
            f"load {os.getloadavg()[0]:.1f} at the start.")


def main() -> None:
    build, video, *twins = (Path(argument).resolve() for argument in sys.argv[1:4])
    stacko = build / "stacko"
    heading = describe(video)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        large = at_1080p(video, scratch)
        rows = [*analyze_rows(stacko, large, scratch),
                *(people_row(stacko, video, twin) for twin in twins),
                search_row(build / "tests/bench/bench_vision", large),
                read_row(stacko, large, scratch), *live_rows(stacko, video, scratch)]
    print(heading, "", "| Work | First release | Measured | Target | Met |",
          "|---|---|---|---|---|", *rows, sep="\n")
    print("\nThe finder network on 320 × 180 pixels, in ms:", flush=True)
    subprocess.run([build / "tests/bench/bench_networks"], check=True)


if __name__ == "__main__":
    main()
