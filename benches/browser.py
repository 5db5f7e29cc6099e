"""Times the built page in Chromium, interleaved with any older pages. docs/figures.md has the method."""

import argparse
import gzip
import random
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
FRAME_MS = 1000 / 60

# Records when the frame that shows the first move has been drawn.
RECORD_FIRST_FRAME = """performance.mark = () =>
    requestAnimationFrame(() => setTimeout(() => { window.firstFrame = performance.now(); }))"""

# Plays random moves, and times each from the click that reaches the page to the finished layout.
MEASURE_REPLIES = """async ([mode, sampleCount]) => {
    const times = [];
    const pause = () => new Promise((done) => setTimeout(done, 2));
    const pickRandom = (selector) => [...document.querySelectorAll(selector)].sort(() => Math.random() - 0.5)[0];
    const timed = (reply) => (...values) => {
        const start = performance.now();
        reply(...values);
        document.body.offsetHeight;
        times.push(performance.now() - start);
    };
    // Chessground reports a move through a timer of 1 ms.
    const nativeSetTimeout = setTimeout;
    window.setTimeout = (task, delay, ...values) => nativeSetTimeout(delay === 1 ? timed(task) : task, delay, ...values);
    const frame = () => new Promise(requestAnimationFrame);
    while (times.length < sampleCount) {
        const newButton = document.querySelector("[name=new]");
        if (mode === "stepping") {
            const next = document.querySelector("[name=next][aria-disabled=false]");
            timed(() => (next ?? document.querySelector("[aria-label='First move']")).click())();
        } else if (document.querySelector("[name=hint][aria-disabled=true]")) {
            timed(() => newButton.click())();
        } else {
            pickRandom(mode === "play" ? "[aria-label*='black king']" : "[data-square][aria-label*=white]").click();
            await frame();
            const empty = "[data-square]:not([aria-label*=white], [aria-label*=black])";
            const target = mode === "placing" ? pickRandom(empty).dataset.square : pickRandom("square.move-dest")?.cgKey;
            document.querySelector(target ? `[data-square=${target}]` : "[data-square][aria-pressed=true]").click();
        }
        await pause();
        await frame();
    }
    window.setTimeout = nativeSetTimeout;
    return times;
}"""

# Gives the Workshop a list, and times the new figure and the longest wait that an input could have had.
MEASURE_CENSUS = """async (fragment) => {
    const start = performance.now();
    let [last, wait] = [start, 0];
    await new Promise((done) => {
        addEventListener("popstate", done);
        location.hash = fragment;
    });
    while (document.querySelector("[aria-busy=true]")) {
        await new Promise((done) => setTimeout(done));
        wait = Math.max(wait, performance.now() - last);
        last = performance.now();
    }
    return [last - start, wait];
}"""
ROWS = "1 2 3 4a 4b 4c A B C D E mate trap shrink guard approach gather turn"
# The rules that cost most come first, and the last one applies everywhere.
SLOWEST_LIST = "A mate trap C guard approach gather"

REPLY_SCENARIOS = [
    ("play", "mode=play"),
    ("play", "mode=play&strategy=Complete&fen=8/5k2/8/3K4/8/8/8/2R5"),
    ("play", "mode=play&fen=8/5k2/8/3K4/8/8/8/2R5"),
    ("predict", "mode=predict&fen=8/5k2/8/3K4/8/8/8/2R5"),
    ("practice", "mode=practice&level=0"),
    ("practice", "mode=practice&level=8"),
    ("practice", "mode=practice&step=3"),
    ("stepping", "mode=explain"),
    ("placing", "mode=explain"),
]


@dataclass
class Benchmark:
    browser: Browser
    files: list[Path]
    slowdown: float

    @contextmanager
    def open_page(self, file: Path, fragment: str) -> Iterator[Page]:
        with self.browser.new_context(locale="en") as context:
            page = context.new_page()
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": self.slowdown})
            page.add_init_script(RECORD_FIRST_FRAME)
            page.goto(f"{file.resolve().as_uri()}#{fragment}")
            page.wait_for_selector("body[data-ready]", timeout=120_000)
            yield page

    def measure_interleaved(
        self, fragment: str, round_count: int, measure: Callable[[Page, int], list[float]]
    ) -> list[list[float]]:
        """Returns the samples for each file. The files are interleaved, so that load affects them equally."""
        times: list[list[float]] = [[] for _ in self.files]
        for round_index in range(round_count):
            for file, samples in zip(self.files, times, strict=True):
                with self.open_page(file, fragment) as page:
                    samples += measure(page, round_index)
        return times

    def print_report(self, title: str, times: list[list[float]], summary: Callable[[list[float]], str]) -> None:
        print(title)
        for file, each in zip(self.files, times, strict=True):
            ratio = statistics.median(each) / statistics.median(times[0])
            print(f"  median {statistics.median(each):.1f} ms ({ratio:.2f} of the first), {summary(each)}  {file}")


def format_worst(times: list[float]) -> str:
    return f"worst {max(times):.0f} ms"


def format_tail(times: list[float]) -> str:
    share = sum(time <= FRAME_MS for time in times) / len(times)
    return f"99th percentile {statistics.quantiles(times, n=100)[98]:.1f} ms, {share:.1%} in a frame"


def measure_first_move(benchmark: Benchmark) -> None:
    benchmark.print_report(
        "first move", benchmark.measure_interleaved("", 31, lambda page, _: page.evaluate("[firstFrame]")), format_worst
    )


def measure_workshop(benchmark: Benchmark) -> None:
    lists = [
        SLOWEST_LIST.split(),
        ROWS.split(),
        *(random.sample(ROWS.split(), random.randint(2, 12)) for _ in range(38)),
    ]
    fragments = [f"mode=workshop&rules={'_'.join(rows)}" for rows in lists]
    pairs = benchmark.measure_interleaved(
        "mode=workshop", len(lists), lambda page, round_index: page.evaluate(MEASURE_CENSUS, fragments[round_index])
    )
    benchmark.print_report("the Workshop's figure", [each[0::2] for each in pairs], format_worst)
    benchmark.print_report("the longest wait for an input meanwhile", [each[1::2] for each in pairs], format_worst)


def measure_replies(benchmark: Benchmark) -> None:
    def measure(job: str, fragment: str) -> list[list[float]]:
        return benchmark.measure_interleaved(fragment, 2, lambda page, _: page.evaluate(MEASURE_REPLIES, [job, 250]))

    for job, fragment in REPLY_SCENARIOS:
        benchmark.print_report(f"{job}: {fragment}", measure(job, fragment), format_tail)


BENCHMARKS = {"first-move": measure_first_move, "workshop": measure_workshop, "replies": measure_replies}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", nargs="*", type=Path, help="pages to compare; that of 0.2.0 needs --only first-move")
    parser.add_argument("--slowdown", type=float, default=1, help="how many times to slow the processor")
    parser.add_argument("--only", choices=BENCHMARKS)
    arguments = parser.parse_args()
    built = subprocess.check_output([sys.executable, ROOT / "scripts/page"], text=True).splitlines()[-1]
    files = [*arguments.older, Path(built)]
    for file in files:
        print(
            f"{file.stat().st_size / 1000:.0f} kB, {len(gzip.compress(file.read_bytes())) / 1000:.0f} gzipped  {file}"
        )
    with sync_playwright() as playwright:
        benchmark = Benchmark(
            playwright.chromium.launch(executable_path=shutil.which("chromium")), files, arguments.slowdown
        )
        for name, part in BENCHMARKS.items():
            if arguments.only in (None, name):
                part(benchmark)


if __name__ == "__main__":
    main()
