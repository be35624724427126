"""A scene answers as the pair calls do, whatever has changed and whoever else is using it."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bulkhit
from bulkhit import Scene, make_poses
from samples import (
    SQUARE,
    TRIANGLE,
    assert_same,
    body_shapes,
    grid_mesh,
    random_casts,
    random_poses,
)

STILL = (1, 0, 0, 0)


def row_of_discs(count=3):
    return Scene(body_shapes()[0], make_poses(0, 2 * np.arange(count), 0))


def around(monkeypatch, name, after):
    """Call ``after`` each time that a function of the extension returns."""
    function = getattr(bulkhit._core.f64, name)
    monkeypatch.setattr(bulkhit._core.f64, name, lambda *args: (function(*args), after())[0])


def assert_holds(scene, bodies, dtype):
    """``bodies`` has the shape, the pose and the layers of each number."""
    assert len(scene) == len(bodies)
    assert scene.bodies.tolist() == sorted(bodies)
    table = [bodies.get(n, (-1, [np.nan] * 4, 0)) for n in range(max(bodies, default=-1) + 1)]
    assert scene.body_shapes.tolist() == [shape for shape, _, _ in table]
    assert scene.layers.tolist() == [layers for _, _, layers in table]
    assert_same(scene.poses, np.array([pose for _, pose, _ in table], scene.dtype).reshape(-1, 4))
    numbers = np.array(sorted(n for n in bodies if bodies[n][2] & 3), np.int64)
    chosen = scene.shapes[[bodies[n][0] for n in numbers]]
    poses = np.array([bodies[n][1] for n in numbers], scene.dtype).reshape(-1, 4)
    start, end = random_casts(50).astype(dtype)
    circles = bulkhit.circle_contacts(chosen, start[:, None], radius=1, pose=poses)
    casts = bulkhit.cast_impacts(chosen, start[:, None], end[:, None], pose=poses)
    for found, (hit, *fields) in (
        (scene.collide(start, radius=1, mask=3), circles),
        (scene.cast_all(start, end, mask=3), casts),
    ):
        query, column = np.nonzero(hit)
        assert_same(found, (query, numbers[column], *(field[hit] for field in fields)))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_random_changes(dtype):
    kinds, rng, bodies = body_shapes(dtype), np.random.default_rng(4), {}
    scene = Scene(kinds[:0], STILL)
    for step in range(120):
        some = rng.permutation(np.array([*bodies], int))[: rng.integers(8)]
        poses, layers = random_poses(400, step), rng.integers(0, 5, 400)
        match rng.integers(5):
            case 0:
                rows = rng.integers(0, 4, rng.integers(20))
                numbers = scene.add(kinds[rows], poses[: len(rows)], layers[: len(rows)])
                assert numbers.tolist() == [n for n in range(400) if n not in bodies][: len(rows)]
                bodies |= {n: [rows[k], poses[k], layers[k]] for k, n in enumerate(numbers)}
            case 1:
                scene.remove(some)
                bodies = {n: body for n, body in bodies.items() if n not in some}
            case 2:
                scene.move(poses)
                for n in bodies:
                    bodies[n][1] = poses[n]
            case 3:
                poses[::5] = np.nan
                scene.move(poses[some], bodies=some)
                for n in some:
                    bodies[n][1] = poses[n]
            case 4:
                scene.set_layers(layers[some], bodies=some)
                for n in some:
                    bodies[n][2] = layers[n]
        assert_holds(scene, bodies, (np.float32, np.float64)[step % 2])


@pytest.mark.parametrize("shapes", [TRIANGLE, [TRIANGLE] * 2, SQUARE, grid_mesh(1)[[0, 0]]])
def test_shapes_of_any_form(shapes):
    scene = Scene(shapes, make_poses(0, [0, 10], 0))
    assert scene.add(scene.shapes[0], (1, 0, 20, 0)) == 2
    assert scene.locate([0.5, 10.5, 20.5, 30], 0.25).tolist() == [0, 1, 2, -1]
    assert scene.index_bytes > 0
    assert repr(scene).startswith("<bulkhit.Scene: 3 bodies")


def test_bodies_have_their_shapes_layers_by_default():
    kinds = body_shapes(layers=[1, 2, 4, 8])
    scene = Scene(kinds[[1, 0]], STILL)
    scene.add(kinds[0], STILL, layers=16)
    assert scene.locate(0, 0, mask=[1, 2, 16]).tolist() == [1, 0, 2]


def test_the_last_row_counts_and_the_arguments_are_copied():
    scene, poses = row_of_discs(), make_poses(0, [10, 20], 0)
    scene.move(poses, bodies=[1, 1])
    poses[:] = 0
    for _ in range(2):
        assert scene.locate([10, 20], 0).tolist() == [-1, 1]
        scene.add(scene.shapes[0], random_poses(50), 0)  # It grows, and so is built anew.


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda s: s.move([(1, 0, 9, 9), STILL, (2, 0, 0, 0)]), ValueError, "2 is not a rotation"),
        (lambda s: s.move([STILL] * 2), ValueError, r"makes \(3, 4\)"),
        (lambda s: s.move(STILL), ValueError, "single pose needs bodies"),
        (lambda s: s.move((0, 0, 0)), ValueError, "cos, sin, x and y"),
        (lambda s: s.move(STILL, bodies=[2, 1]), IndexError, "no such body"),
        (lambda s: s.move([STILL] * 3, bodies=[0, 2]), ValueError, r"pose \(3,\), bodies \(2,\)"),
        (lambda s: s.remove([0, -1]), IndexError, "no such body"),
        (lambda s: s.remove([True]), TypeError, "integers"),
        (lambda s: s.set_layers(0, bodies=[0, 99]), IndexError, "no such body"),
        (lambda s: s.set_layers(0.5, bodies=0), TypeError, "bit for each layer"),
        (lambda s: s.set_layers(np.int8(-128), bodies=0), ValueError, "negative int8"),
        (lambda s: s.set_layers(2, 0), TypeError, "positional"),
        (lambda s: s.move(STILL, 2), TypeError, "positional"),
        (lambda s: s.add(s.shapes[0], [STILL] * 99 + [(0,) * 4]), ValueError, "not a rotation"),
        (lambda s: s.add(body_shapes()[0], STILL), ValueError, "one of the scene's"),
    ],
)
def test_bad_input_changes_nothing(change, error, message):
    scene = row_of_discs()
    scene.remove(1)
    with pytest.raises(error, match=message):
        change(scene)
    assert scene.locate([0, 2, 4], 0).tolist() == [0, -1, 2]
    assert scene.add(scene.shapes[[0, 0]], STILL).tolist() == [1, 3]


def test_what_is_read_back_is_a_copy_that_cannot_change():
    scene = row_of_discs()
    read = scene.bodies, scene.body_shapes, scene.poses, scene.layers
    assert not any(array.flags.writeable for array in read)
    scene.move([STILL] * 3)
    assert read[2][:, 2].tolist() == [0, 2, 4]


def test_a_pose_must_fit_the_precision():
    scene = Scene(body_shapes(np.float32)[0], STILL)
    with pytest.raises(ValueError, match="too large for a float32"):
        scene.move([(1, 0, 1e39, 0)])
    assert scene.locate(0, 0) == 0
    scene.move([(1, 0, np.inf, 0)])
    assert scene.locate(0, 0) == -1


def test_the_pairs_come_in_one_call(monkeypatch):
    row, pile, calls = row_of_discs(6000), Scene(body_shapes()[0], [STILL] * 200), []
    row.move(make_poses(0, 0.75 * bulkhit.describe(row.shapes[0]).radius * row.bodies, 0))
    pile.overlap()  # This has far more pairs than its bodies suggest, and must learn so.
    around(monkeypatch, "overlap_self", lambda: calls.append(1))
    assert [len(scene.overlap().depth) for scene in (row, pile)] == [2 * 6000 - 3, 199 * 100]
    assert len(calls) == 2


def test_frames_build_nothing(monkeypatch):
    scene, builds = row_of_discs(), []
    around(monkeypatch, "scene_create", lambda: builds.append(1))
    for frame in range(3):
        scene.move(random_poses(3, frame))
        scene.overlap(mask=1)
        scene.collide(np.zeros(300_000), 0, 1)
        scene.remove(scene.add(scene.shapes[1], STILL))
    assert builds == []


def test_a_change_between_the_calls_of_one_search(monkeypatch):
    scene, x = row_of_discs(), np.full(20_000, 2.0)
    expected = scene.collide(x, 0, 2)
    around(monkeypatch, "collide_all", lambda: scene.move([(1, 0, 50, 50)] * 3))
    assert_same(scene.collide(x, 0, 2), expected)
    assert scene.locate([2, 50], [0, 50]).tolist() == [-1, 0]


def test_searches_see_whole_states_while_other_threads_change_the_scene():
    count, done = 300, threading.Event()
    scene, x = row_of_discs(count), np.tile(2.0 * np.arange(count), 20)

    def change():
        while not done.is_set():
            for y in 5, 0:
                scene.move(make_poses(0, x[:count], y), bodies=np.arange(count))
                scene.remove(scene.add(scene.shapes[[1] * 100], (1, 0, -50, 0)))

    def search():
        return {len(scene.collide(x, 0, 0.5, threads=2).depth) for _ in range(20)}

    with ThreadPoolExecutor(4) as pool:
        changes = [pool.submit(change) for _ in range(2)]
        try:
            for counts in [pool.submit(search) for _ in range(2)]:
                assert counts.result() <= {0, len(x)}
        finally:
            done.set()
    assert [future.result() for future in changes] == [None, None]
    assert len(scene) == count


def test_ctrl_c_during_a_change(monkeypatch):
    def press():
        raise KeyboardInterrupt

    scene = row_of_discs()
    around(monkeypatch, "scene_move", press)
    with pytest.raises(KeyboardInterrupt):
        scene.move([(1, 0, 50, 50)] * 3)
    assert scene.locate([0, 2, 4], 0).tolist() == [0, 1, 2]


def test_a_handler_that_uses_a_busy_scene_does_not_hang(monkeypatch):
    scene = row_of_discs()
    around(monkeypatch, "scene_move", lambda: scene.locate(0, 0))
    with pytest.raises(RuntimeError, match="busy"):
        scene.move([STILL] * 3)
    assert scene.locate(2, 0) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_during_another_threads_change(monkeypatch):
    scene, begun, go_on = row_of_discs(), threading.Event(), threading.Event()
    around(monkeypatch, "scene_move", lambda: (begun.set(), go_on.wait()))
    mover = threading.Thread(target=scene.move, args=[[(1, 0, 50, 50)] * 3])
    mover.start()
    begun.wait()
    if (child := os.fork()) == 0:
        try:
            os._exit(0 if scene.locate(2, 0) == 1 else 1)
        finally:
            os._exit(2)
    go_on.set()
    mover.join()
    assert os.waitpid(child, 0)[1] == 0
