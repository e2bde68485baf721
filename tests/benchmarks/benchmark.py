"""Runs lexigrow and its peers in turn on the same input, and prints the ratios.

tests/benchmarks/benchmark.py --corpus UNPACKED_FOLDER --norms NORMS.csv [BENCHMARK...]
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
NOTHING = Path(os.devnull)

NO_REHEARSAL = "--set=skipgram.rehearsal=0"
# Everything beyond the two models' densities and their correlations.
NO_EXTRAS = [
    "--set=network.shape=false",
    "--set=network.neighbours=0",
    "--set=network.edge_share=0",
    "--set=analysis.cohort=false",
    "--set=analysis.prediction=false",
    "--set=analysis.growth=false",
]


@dataclass
class Timing:
    seconds: float
    megabytes: float


def measure(command: list[str], output: Path = NOTHING, source: Path = NOTHING) -> Timing:
    start = time.perf_counter()
    with source.open() as lines, output.open("w") as out, tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(command, stdin=lines, stdout=out, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read()}")
    return Timing(time.perf_counter() - start, usage.ru_maxrss / 1024)


def ratios(ours: dict[str, float], theirs: dict[str, tuple[str, float]]) -> str:
    return "".join(
        f"\n  {name}: {ours[name]:.3f} s, {peer} {spent:.3f}: {spent / ours[name]:.1f}x"
        for name, (peer, spent) in theirs.items()
    )


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.out = scratch / "out"

    def repeat(self, *works: Callable[[], float]) -> list[float]:
        """Each work's median, taking them in turn so that a slow spell hits all alike."""
        rounds = [[work() for work in works] for _ in range(self.options.repeats)]
        return [statistics.median(column) for column in zip(*rounds, strict=True)]

    @cached_property
    def stream(self) -> Path:
        path = self.scratch / "stream.tsv"
        measure([self.options.lexigrow, "replay", self.options.corpus], path)
        return path

    def run(
        self, scenario: str, *more: str, threads: int = 2, source: Path = NOTHING, program: str = ""
    ) -> Timing:
        subprocess.run(["rm", "-rf", self.out], check=True)
        command = [program or self.options.lexigrow, "run", scenario, f"--out={self.out}", *more]
        if self.options.simd:
            command.append(f"--simd={self.options.simd}")
        return measure([*command, f"--threads={threads}"], source=source)

    def run_stream(self, *more: str, threads: int = 2) -> Timing:
        inputs = ["--corpus=-", f"--norms={self.options.norms}"]
        return self.run("online", *inputs, *more, threads=threads, source=self.stream)

    def stage(self, name: str) -> float:
        return float(json.loads((self.out / "manifest.json").read_text())["seconds"][name])

    def peer(self, job: str, script: str = "peer.py") -> Any:
        result = self.scratch / "peer.json"
        measure([self.options.python, str(HERE / script), job, str(self.stream)], result)
        return json.loads(result.read_text())

    @cached_property
    def gensim(self) -> Any:
        return self.peer("skipgram")

    @cached_property
    def pipeline(self) -> Any:
        return self.peer("monthly")

    def skipgram(self) -> str:
        def train() -> float:
            alone = ["--set=learner.models=skipgram", "--set=checkpoints.every=60"]
            self.run_stream(*alone, NO_REHEARSAL, threads=1)
            return self.stage("skipgram")

        theirs = self.gensim["pairs"] / self.gensim["seconds"]["skipgram"]
        (seconds,) = self.repeat(train)
        with (self.out / "input.csv").open() as table:
            ours = int(list(csv.DictReader(table))[-1]["pairs"]) / seconds
        return (
            f"{ours / 1e6:.2f} M pairs/s ({seconds:.1f} s) against {theirs / 1e6:.2f} "
            f"({self.gensim['seconds']['skipgram']:.1f} s, {self.gensim['versions']}): "
            f"{ours / theirs:.1f}x"
        )

    def monthly(self) -> str:
        stages = self.pipeline["seconds"]
        theirs = sum(stages.values())
        same, whole = self.repeat(
            lambda: self.run_stream(*NO_EXTRAS).seconds, lambda: self.run_stream().seconds
        )
        memory = self.run_stream(threads=1).megabytes
        svd = self.stage("svd")
        stored = sum(path.stat().st_size for path in (self.out / "snapshots").iterdir())
        parts = ", ".join(f"{name} {spent:.0f}" for name, spent in stages.items())
        return (
            f"peer {theirs:.1f} s ({parts}; {self.pipeline['versions']})\n"
            f"  the same job with snapshots, tables and report {same:.1f} s: {theirs / same:.1f}x\n"
            f"  with every default analysis {whole:.1f} s: {theirs / whole:.1f}x; "
            f"they add {whole / same - 1:.0%}\n"
            f"  PPMI and SVDs on one thread {svd:.1f} s: {stages['svd'] / svd:.1f}x\n"
            f"  {stored / 1e6:.0f} MB of snapshots; {memory:.0f} MB of memory on one thread"
        )

    def online(self) -> str:
        inputs = [f"--corpus={self.options.corpus}", f"--norms={self.options.norms}"]
        bare, whole = self.repeat(
            lambda: self.run("online", *inputs, *NO_EXTRAS).seconds,
            lambda: self.run("online", *inputs).seconds,
        )
        memory = self.run("online", *inputs).megabytes
        return f"{whole:.1f} s, {memory:.0f} MB; the further analyses add {whole / bare - 1:.0%}"

    def sweep(self) -> str:
        common = [
            f"--corpus={self.options.corpus}",
            f"--norms={self.options.norms}",
            "--set=checkpoints.keep=last",
        ]
        one, two = self.repeat(
            lambda: self.run("online", *common, threads=1).seconds,
            lambda: self.run("online", *common, "--set=seeds=[1,2]").seconds,
        )
        return f"one run on one core {one:.1f} s, two on two {two:.1f} s: {2 * one / two:.2f}x"

    def seeds(self) -> str:
        inputs = [f"--corpus={self.options.corpus}", f"--norms={self.options.norms}"]
        inputs += ["--set=learner.models=svd", "--set=checkpoints.keep=last"]
        one, three = self.repeat(
            lambda: self.run("online", *inputs).seconds,
            lambda: self.run("online", *inputs, "--set=seeds=[1,2,3]").seconds,
        )
        return f"SVD alone with one seed {one:.1f} s, with three {three:.1f} s: {three / one:.2f}x"

    def windows(self) -> str:
        """Beside --earlier, which has no rehearsal."""
        inputs = [f"--corpus={self.options.corpus}", f"--norms={self.options.norms}"]
        now = self.run("growing-window", *inputs, NO_REHEARSAL)
        said = f"{now.seconds:.0f} s, {now.megabytes:.0f} MB"
        if not self.options.earlier:
            return said
        before = self.run("growing-window", *inputs, program=self.options.earlier).seconds
        return f"{said}; the earlier program {before:.0f} s: {now.seconds / before:.2f} of that"

    def children(self) -> str:
        """What each analysis of single children adds at the last month, on one thread."""
        names = ["together", "forms", "guesses"]
        inputs = [f"--corpus={self.stream}", f"--norms={self.options.responses}", NO_REHEARSAL]
        self.run("online", *inputs, "--set=checkpoints.every=1200", *NO_EXTRAS)

        def tables(wanted: str) -> float:
            flags = [f"--set=analysis.{name}={str(name == wanted).lower()}" for name in names]
            measure([self.options.lexigrow, "report", str(self.out), "--threads=1", *flags])
            return self.stage("tables")

        none, *each = self.repeat(*(partial(tables, name) for name in ["", *names]))
        ours = {name: spent - none for name, spent in zip(names, each, strict=True)}
        ours["reading"] = measure([self.options.lexigrow, "norms", self.options.responses]).seconds
        result = self.scratch / "peer.json"
        script = [self.options.python, str(HERE / "child_peers.py")]
        measure([*script, str(self.out), self.options.responses], result)
        return ratios(ours, json.loads(result.read_text()))

    def read(self) -> str:
        grep = ["sh", "-c", "grep -rc '^%mor' \"$0\" | wc -l", self.options.corpus]
        replay = [self.options.lexigrow, "replay", self.options.corpus, "--threads=2"]
        memory = measure(replay).megabytes
        ours, theirs = self.repeat(lambda: measure(replay).seconds, lambda: measure(grep).seconds)
        return f"{ours:.2f} s, {memory:.0f} MB; grep {theirs:.2f} s: {ours / theirs:.1f} times grep"

    def paper(self) -> str:
        theirs = self.gensim["seconds"]["skipgram"]
        ours = self.run("paper", f"--corpus={self.options.corpus}", f"--norms={self.options.norms}")
        return (
            f"{ours.seconds:.0f} s, {ours.megabytes:.0f} MB: "
            f"{ours.seconds / theirs:.1f} times one gensim model"
        )

    def robustness(self) -> str:
        inputs = [f"--corpus={self.options.corpus}", f"--norms={self.options.norms}"]
        ours = self.run("robustness", *inputs, f"--set=seeds={list(range(1, 41))}")
        return (
            f"40 replicates {ours.seconds:.0f} s, {ours.megabytes:.0f} MB: "
            f"{ours.seconds / sum(self.pipeline['seconds'].values()):.2f} runs of the peer"
        )

    def python(self) -> str:
        """Each from the start of its process."""

        def from_python(models: str) -> float:
            subprocess.run(["rm", "-rf", self.out], check=True)
            paths = ", ".join(map(repr, [self.options.corpus, self.options.norms, str(self.out)]))
            script = (
                "import lexigrow\nclass Idle:\n def hear(self, utterances): pass\n"
                f"lexigrow.run('online', {paths}, models={models}, threads=2)"
            )
            return measure([self.options.python, "-c", script]).seconds

        inputs = [f"--corpus={self.options.corpus}", f"--norms={self.options.norms}"]
        command, plain, idle = self.repeat(
            lambda: self.run("online", *inputs).seconds,
            lambda: from_python("{}"),
            lambda: from_python("{'idle': Idle()}"),
        )
        return (
            f"the command {command:.1f} s, Python {plain:.1f} s: {plain / command:.2f} of that; "
            f"a learner that does nothing adds {idle - plain:.1f} s"
        )

    def wide(self) -> str:
        """Single features at the last month. lexigrow's times are for one thread."""
        last = "--set=checkpoints.every=1200"

        def stage(name: str, *more: str) -> float:
            self.run_stream(last, *more, threads=1)
            return self.stage(name)

        only_svd = "--set=learner.models=svd"
        ours = {
            "svd 300": stage("svd", only_svd, "--set=learner.dimensions=300"),
            "neighbours": stage("density", only_svd, "--set=network.shape=false"),
            "shape": stage("density", only_svd),
            "svd 100": self.stage("svd"),
            "surprisal": self.run_stream(last, "--set=learner.models=ngram", threads=1).seconds,
            "prediction": stage("tables"),
        }
        theirs = self.peer(str(self.out), "wide_peers.py")
        ours |= theirs.pop("lexigrow")
        return ratios(ours, theirs)

    def demo(self) -> str:
        return f"{self.repeat(lambda: self.run('demo').seconds)[0]:.1f} s"

    def scale(self) -> str:
        lines = []
        for tokens in (12_000_000, 120_000_000):
            timing = self.run(
                "demo", f"--set=synthetic.tokens={tokens}", "--set=synthetic.words=9000"
            )
            lines.append(
                f"{tokens:,} synthetic tokens {timing.seconds:.1f} s, {timing.megabytes:.0f} MB"
            )
        return "; ".join(lines)


def main() -> None:
    known = ["read", "demo", "skipgram", "monthly", "online", "sweep", "paper", "scale"]
    known += ["robustness", "python", "wide", "seeds", "windows", "children"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", nargs="*", help=f"any of {', '.join(known)}; default: all")
    parser.add_argument("--corpus", required=True, help="a folder of CHAT files")
    parser.add_argument("--norms", required=True)
    parser.add_argument("--responses", help="Wordbank's by-child download, for `children`")
    parser.add_argument("--earlier", help="the program of release 0.2.0, for `windows`")
    parser.add_argument("--lexigrow", default=str(HERE.parents[1] / "build" / "lexigrow"))
    parser.add_argument("--python", default=sys.executable, help="one that has the peers")
    parser.add_argument("--simd", help="the instruction set of lexigrow's command, such as AVX2")
    parser.add_argument("--repeats", type=int, default=3, help="of lexigrow's shorter runs")
    options = parser.parse_args()
    if unknown := set(options.benchmarks) - set(known):
        parser.error(f"unknown benchmark: {', '.join(unknown)}")
    if not options.responses:
        known.remove("children")
    if "children" in options.benchmarks and not options.responses:
        parser.error("children needs --responses")
    os.environ["PYTHONPATH"] = str(Path(options.lexigrow).parent / "python")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for name in options.benchmarks or known:
            print(f"{name}: {getattr(bench, name)()}", flush=True)


if __name__ == "__main__":
    main()
