"""Runs clang-tidy on C and C++ sources, each with the flags that the build gives it.

    python3 .ci/tidy.py BUILD FILE...

The build compiles many sources several times over. One variant of each is enough, except for the
table of the vector kernels, where each width brings a header of its own, and for the code that
differs on other platforms.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Entry = dict[str, str]

VECTOR_TARGETS = ("core_simd128_f64", "core_avx2_f32", "core_avx512_f64")
OUTSIDE_THE_BUILD = (Path("tests/abi"), Path("tests/package/consumer"))
ARM = "--target=aarch64-linux-gnu"
WINDOWS = "--target=x86_64-w64-mingw32"


def foreign_targets(source: Path) -> list[str]:
    """The flags for each other platform on which this source has code of its own."""
    if source.parent == Path("src/platform"):
        return [WINDOWS]
    if source == Path("src/batch/scheduler.c"):  # It includes the float mode's header.
        return [ARM]
    if source.parent == Path("tests/lanes"):
        cache = subprocess.check_output(["em-config", "CACHE"], text=True).strip()
        web = f"--target=wasm32-unknown-emscripten -msimd128 --sysroot={cache}/sysroot"
        return [ARM, web]
    return []


def choose_variants(source: Path, entries: list[Entry]) -> list[Entry]:
    variants = [entry for entry in entries if Path(entry["file"]).resolve() == source.resolve()]
    if source.parent in OUTSIDE_THE_BUILD:
        command = f"cc -Iinclude -c {source}"
        return [{"directory": str(Path.cwd()), "file": str(source), "command": command}]
    if source.parent == Path("tests/windows"):
        command = f"clang {WINDOWS} -I. -Iinclude -c {source}"
        return [{"directory": str(Path.cwd()), "file": str(source), "command": command}]
    if not variants:
        sys.exit(f"{source} is not part of the build")
    if source.name == "vector_backend.c":
        return [next(v for v in variants if name in v["command"]) for name in VECTOR_TARGETS]
    variants = [v for v in variants if "core_avx2" in v["command"]] or variants
    # Float is the precision in which a careless promotion or rounding shows.
    native = next((v for v in variants if "BITS=32" in v["command"]), variants[0])
    kept = variants if source.parent == Path("tests/lanes") else [native]
    targets = ("", *foreign_targets(source))
    return [v | {"command": f"{v['command']} {flags}"} for v in kept for flags in targets]


def is_clean(database: Path, source: Path) -> bool:
    run = subprocess.run(
        [
            "clang-tidy",
            "--quiet",
            "-p",
            database,
            "--extra-arg=-Wno-unknown-warning-option",
            source,
        ],
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode != 0:
        print(run.stdout or run.stderr, end="", flush=True)
    return run.returncode == 0


def main(build: Path, sources: list[Path]) -> None:
    entries = json.loads((build / "compile_commands.json").read_text())
    chosen = [entry for source in sources for entry in choose_variants(source, entries)]
    database = build / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(chosen))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faulty = sum(pool.map(lambda source: not is_clean(database, source), sources))
    if faulty:
        sys.exit(f"clang-tidy: findings in {faulty} of {len(sources)} files")
    print(f"clang-tidy: {len(sources)} files are clean")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
