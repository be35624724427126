"""Threads, the GIL and Ctrl-C. Nothing here depends on how long anything takes."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bulkhit
from samples import SQUARE, assert_same, grid_answer, grid_mesh, random_points


@pytest.mark.parametrize("threads", [2, 5, -1])
def test_results_do_not_depend_on_threads(mesh, threads):
    x, y = random_points(300_001).astype(np.float32)
    assert_same(mesh.weights(x, y, threads=threads), mesh.weights(x, y))
    assert_same(mesh.collide(x, y, 0.1, threads=threads), mesh.collide(x, y, 0.1))
    assert_same(
        bulkhit.circle_contacts(SQUARE, x, y, 1, threads=threads),
        bulkhit.circle_contacts(SQUARE, x, y, 1),
    )


def test_threads_share_shapes_whose_index_is_not_built_yet():
    mesh = grid_mesh(8)
    polygons = bulkhit.Polygons(mesh.vertices[mesh.faces])
    x, y = random_points(80_000).reshape(2, 8, -1)
    with ThreadPoolExecutor(8) as pool:
        assert_same(np.array([*pool.map(polygons.locate, x, y)]), grid_answer(8, x, y))


@pytest.fixture
def no_forced_switches():
    """Another thread then runs only if the running one lets go of the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.fixture
def ctrl_c():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("no_forced_switches")
def test_the_gil_is_released_and_ctrl_c_stops_a_search(mesh, ctrl_c):
    x = np.broadcast_to(0.5, 1 << 27)
    out = np.zeros(len(x), np.int64)  # untouched pages cost nothing

    def press_once_begun():
        while out[0] == 0:
            time.sleep(0.001)
        ctrl_c()

    threading.Thread(target=press_once_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        mesh.locate(x, 0.75, out=out)
    assert out[-1] == 0
    assert mesh.locate(0.5, 0.75) == 1


def test_ctrl_c_does_not_wait_for_a_long_build(monkeypatch, ctrl_c):
    polygons = bulkhit.Polygons(np.broadcast_to(SQUARE, (60_000, 4, 2)))
    create, go_on = bulkhit._core.f64.index_create, threading.Event()

    def press_and_create(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        ctrl_c()
        go_on.wait()
        return create(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(bulkhit._core.f64, "index_create", press_and_create)
        with pytest.raises(KeyboardInterrupt):
            polygons.locate(1, 1)
    go_on.set()
    assert polygons.locate(1, 1) == 0


def test_a_long_build_raises_its_error():
    corners = np.zeros((100_000, 3, 2))
    corners[99_999, 2, 0] = np.nan
    with pytest.raises(ValueError, match="99999"):
        bulkhit.Mesh(corners)
