"""Help, exit codes, pipes, signals and output files."""

import os
import pty
import re
import resource
import select
import signal
import subprocess
import time
import unittest

from program import PROGRAM, ROOT, ZONES, ProgramTest, contains, same

ROWS = b"3,1\n" * 300_000

MISUSES = {
    "": "no command",
    "find": 'unknown command "find"',
    "locate a": "needs a file of POINTS",
    "locate a b c": 'does not expect "c"',
    "locate a b --kee": "unknown option --kee",
    "locate a b --keep=1": "takes no value",
    "locate a b --label --keep": "--label needs a value",
    "locate a b -o": "--output needs a value",
    "locate a b --x 1 --x 2": "twice",
    "locate a b --radius 1": "locate has no option --radius",
    "locate a b --all --snap 1": "do not go together",
    "locate a b --count --keep": "do not go together",
    "locate a b --sum x --keep": "--sum and --keep do not go together",
    "locate a b --lab=x": "unknown option --lab=x",
    "locate a b -o=c": "unknown option -o=c",
    "locate a b -z": "unknown option -z",
    "locate a b --snap 1 --boundary open": "only with --boundary closed",
    "locate a b --threads 0": "from 1 to 1024",
    "locate a b --precision f16": "f64 or f32",
    "locate a b --plot c.png": "end in .svg",
    "locate a b --plot c.svg -o c.svg": "the same file",
    "locate a b --plot c.svg -o ./c.svg": "the same file",
    "locate mesh.obj zones.csv -o ./zones.csv": "would replace the input",
    "locate - -": "only one file",
    "collide a b --boundary half-open": "closed or open for circles",
    "collide a b --radius -1": "not negative",
    "collide a b --margin nan": "finite",
    "collide a b --any --deepest": "do not go together",
    "cast a": "needs a file of CASTS",
    "cast a b --boundary half-open": "closed or open for casts",
    "cast a b --margin 1": "cast has no option --margin",
    "cast a b --any --all": "do not go together",
    "cast a b --any --count": "do not go together",
    "cast a b --any --label name": "do not go together",
    "nearest a b --max-distance -1": "not negative",
    "nearest a b --max-distance 1 --max-distance-column d": "do not go together",
}


class Usage(ProgramTest):
    def test_misuse(self):
        for line, cause in MISUSES.items():
            with self.subTest(line):
                result = self.bulkhit(*line.split(), code=2)
                same(result.out, "")
                contains(result.err, cause, "--help")

    def test_unreadable_input(self):
        contains(self.bulkhit("describe", "--", "-a.obj", code=1).err, "-a.obj: cannot open")
        contains(self.bulkhit("describe", ".", code=1).err, "cannot read")
        contains(self.bulkhit("locate", "zones.csv", "mesh.obj", code=1).err, "comes first")

    def test_every_option_is_documented(self):
        manual = (ROOT / "cli/bulkhit.1.in").read_text().replace("\\-", "-")
        page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        searches = ("locate", "collide", "cast", "nearest", "overlap")
        for command in (*searches, "rasterize", "describe", "info", "check"):
            contains(self.bulkhit("--help").out, command)
            text = self.bulkhit(command, "--help").out
            contains(text, f"Usage: bulkhit {command}", f"Examples:\n  bulkhit {command}")
            for document in (manual, page):
                contains(document, command, *re.findall(r"--[a-z-]+", text))

    def test_info_and_version(self):
        version, chosen, listed = self.bulkhit("info").out.splitlines()
        header = (ROOT / "include/bulkhit.h").read_text()
        same(version, "bulkhit " + re.search(r'BH_VERSION "(.*)"', header)[1])
        same(self.bulkhit("--version").out, version + "\n")
        contains(listed, "backends: scalar", chosen.removeprefix("backend: "))
        for backend in listed.split()[1:]:
            info = self.bulkhit("info", env={"BULKHIT_BACKEND": backend})
            contains(info.out, f"backend: {backend}\n")
        unknown = {"BULKHIT_BACKEND": "abacus"}
        for line in ("locate mesh.obj -", "describe mesh.obj", "info", "check"):
            contains(self.bulkhit(*line.split(), env=unknown, code=2).err, "BULKHIT_BACKEND")

    def test_check(self):
        contains(self.bulkhit("check").out, "digest")

    def test_summary(self):
        result = self.bulkhit("locate", "mesh.obj", "-", "--all", stdin="2,2\n9,9\n3,1\n")
        contains(result.err, "3 points, 2 shapes: 2 hit, 1 missed, 3 pairs")
        same(result.err.count("\n"), 1)


class Output(ProgramTest):
    def files(self):
        return sorted({path.name for path in self.folder.iterdir()} - {"mesh.obj", "zones.csv"})

    def start(self, *options, **streams):
        command = [PROGRAM, "locate", "mesh.obj", "-", *options]
        return subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, **streams)

    def test_a_file_keeps_its_mode_and_its_link(self):
        target = self.folder / self.write("real.csv", "old")
        target.chmod(0o640)
        (self.folder / "link.csv").symlink_to("real.csv")
        same(self.locate("3,1\n", "-o", "link.csv").out, "")
        same(target.read_text(), "point,shape\n0,0\n")
        same((target.stat().st_mode & 0o777, self.files()), (0o640, ["link.csv", "real.csv"]))

    def test_a_name_that_promises_another_format(self):
        for name, advice in (
            ("a.csv.gz", "gzip"),
            ("a.PARQUET", "DuckDB"),
            ("a.geojson", "ogr2ogr"),
            ("a.shp", "ogr2ogr"),
            ("a.svg", "--plot"),
            ("a.tsv", "convert"),
        ):
            contains(self.locate("3,1\n", "-o", name).err, "warning", name, "plain CSV", advice)
            same((self.folder / name).read_text(), "point,shape\n0,0\n")
        for name in ("a.csv", "a.txt", "a.json.csv", "a.2024", "gz", "-"):
            same(self.locate("3,1\n", "-o", name).err, "")
        # The warning comes before any input is opened.
        contains(self.bulkhit("describe", "absent.csv", "-o", "a.gz", code=1).err, "plain CSV")

    def test_bad_data_leaves_the_old_file(self):
        target = self.folder / self.write("out.csv", "old")
        self.locate(ROWS + b"3,?\n", "-o", "out.csv", "--plot", "out.svg", code=1)
        same((target.read_text(), self.files()), ("old", ["out.csv"]))

    def test_redirected_input_is_not_replaced(self):
        target = self.folder / self.write("points.csv", "3,1\n")
        with target.open("rb") as points:
            command = [PROGRAM, "locate", "mesh.obj", "-", "-o", target]
            process = subprocess.run(
                command, cwd=self.folder, stdin=points, capture_output=True, check=False
            )
        contains(process.stderr.decode(), "would replace the input")
        same((process.returncode, target.read_text()), (2, "3,1\n"))

    def shell(self, line):
        command = ["sh", "-c", f'"$0" {line}', PROGRAM]
        return subprocess.run(
            command, cwd=self.folder, input="3,1\n", capture_output=True, text=True, check=False
        )

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        self.write("points.csv", "3,1\n")
        for line in ("- 2>&-", "- >&- 2>&-", "points.csv <&- >&- 2>&-"):
            same(self.shell(f"locate mesh.obj {line} -o out.csv").returncode, 0)
            same((self.folder / "out.csv").read_text(), "point,shape\n0,0\n")
        for line, code, cause in (
            ("locate mesh.obj - --plot out.svg >&-", 3, "standard output: cannot write"),
            ("locate - points.csv <&-", 1, "standard input: cannot read"),
        ):
            process = self.shell(line)
            same((process.returncode, self.files()), (code, ["out.csv", "points.csv"]))
            contains(process.stderr, cause)

    def test_nothing_is_appended_to_an_input(self):
        points = self.folder / self.write("points.csv", "3,1\n")
        for line in (
            "locate mesh.obj points.csv >> points.csv",
            "locate mesh.obj - -o - < points.csv >> points.csv",
            "describe zones.csv >> zones.csv",
            "locate mesh.obj points.csv --plot a.svg > a.svg",
        ):
            process = self.shell(line)
            same(process.returncode, 2)
            contains(process.stderr, "standard output")
        for streams in ("2>> points.csv", ">> points.csv 2>&1"):
            same(self.shell("locate mesh.obj points.csv " + streams).returncode, 2)
        same((points.read_text(), (self.folder / "zones.csv").read_text()), ("3,1\n", ZONES))

    def test_a_non_blocking_output_is_waited_for(self):
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        command = [PROGRAM, "locate", "mesh.obj", self.write("points.csv", ROWS)]
        with subprocess.Popen(command, cwd=self.folder, stdout=writer, stderr=writer) as process:
            os.close(writer)
            time.sleep(0.3)
            with open(reader) as pipe:
                *_, last, summary = pipe
        same((process.returncode, last), (0, "299999,0\n"))
        contains(summary, "300000 points")

    def test_a_non_blocking_input_is_waited_for(self):
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        command = [PROGRAM, "locate", "mesh.obj", "-", "-q"]
        with subprocess.Popen(
            command, cwd=self.folder, stdin=reader, stdout=subprocess.PIPE
        ) as process:
            for part in (b"3,1\n1,", b"3\n"):
                time.sleep(0.2)
                os.write(writer, part)
            os.close(writer)
            os.close(reader)
            same(process.stdout.read(), b"point,shape\n0,0\n1,1\n")

    def test_a_failed_write_leaves_no_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        words = ("locate", "mesh.obj", "-", "-o", "out.csv")
        result = self.bulkhit(*words, stdin=ROWS, preexec_fn=limit, code=3)
        contains(result.err, "out.csv: cannot write")
        same(self.files(), [])
        contains(self.locate("3,1\n", "-o", "absent/out.csv", code=3).err, "absent/out.csv")

    @unittest.skipUnless(os.path.exists("/dev/full"), "no /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            for words in (["describe", "mesh.obj"], ["info"]):
                contains(self.bulkhit(*words, stdout=full, code=3).err, "No space left")

    def test_a_signal_leaves_no_file(self):
        with self.start("-o", "out.csv") as process:
            process.stdin.write(ROWS)
            process.stdin.flush()
            same(len(self.files()), 1)
            process.terminate()
            same(process.wait(), -signal.SIGTERM)
        same(self.files(), [])

    def test_a_closed_pipe_ends_quietly_but_finishes_the_plot(self):
        for options, files in (((), []), (("--plot", "a.svg"), ["a.svg"])):
            reader, writer = os.pipe()
            os.close(reader)
            result = self.bulkhit("locate", "mesh.obj", "-", *options, stdin=ROWS, stdout=writer)
            os.close(writer)
            same((result.err, self.files()), ("", files))

    def test_rows_come_out_before_the_input_ends(self):
        with (self.folder / "out.csv").open("wb") as out, self.start("-q", stdout=out) as process:
            process.stdin.write(ROWS * 3)
            process.stdin.flush()
            deadline = time.monotonic() + 60
            while (self.folder / "out.csv").read_text().count("\n") <= 300_000:
                assert time.monotonic() < deadline
                time.sleep(0.01)

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        with self.start("-o", "out.csv", stderr=terminal) as process:
            process.stdin.write(ROWS)
            time.sleep(0.6)
            process.stdin.write(ROWS)
        shown = b""
        while select.select([screen], [], [], 0.1)[0]:
            shown += os.read(screen, 4096)
        os.close(screen)
        os.close(terminal)
        contains(shown.decode(), "million rows", "\r\x1b[Kbulkhit: 600000 points")
