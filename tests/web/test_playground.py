"""Uses the playground as a visitor would, and has judges.js check its answers exactly.

Most tests pause the page, so that they judge the same frame on every run.
"""

import math

import pytest
from browser import DESKTOP, PHONE, SCENES, open_page
from selenium.webdriver import Keys

on_both_screens = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "touch"])


@pytest.fixture(scope="module")
def browser():
    with open_page() as page:
        yield page


@pytest.fixture
def page(browser):
    yield browser
    assert browser.complaints() == []


def judge(page, call, *faults):
    """Returns a judge's counts, after checking that it found none of these faults."""
    verdict = page.evaluate(f"judges.{call}")
    assert {fault: verdict[fault] for fault in faults if verdict[fault]} == {}
    return verdict


def assert_under_pointer(page, places, path):
    world = page.evaluate("playground.stage.world")
    for place, (x, y) in zip(places, path, strict=True):
        assert math.dist(place, (x * world["width"], y * world["height"])) < 3


def limacon(angle):
    """This curve crosses itself, and goes twice round the points in its inner loop."""
    radius = 0.15 + 0.35 * math.cos(angle)
    return 0.3 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)


@on_both_screens
def test_lasso_holds_exactly_its_points(page, screen):
    def judged_vertices():
        verdict = judge(page, "lasso(playground)", "wrong", "miscoloured", "plainWrong")
        assert verdict["points"] == 1_000_000
        assert 50_000 < verdict["inside"] < 950_000
        assert verdict["shown"] == [verdict["inside"], 0]
        return verdict["vertices"]

    page.visit("lasso", screen, paused=True)
    idle = judged_vertices()
    path = [limacon(2 * math.pi * k / 24) for k in range(24)]
    page.trace(path, pressed=True)
    assert_under_pointer(page, judged_vertices(), path)
    page.trace([(0.5, 0.5)], pressed=True)
    assert page.evaluate("scene.vertexCount") == len(idle)


def test_circles_move_and_never_enter_a_wall(page):
    def judge_steps(seconds):
        verdict = judge(page, f"circles(playground, 100, {seconds})", "inWalls", "stoppedByNothing")
        assert verdict["moved"] > 0.8 * verdict["circles"]
        assert verdict["slides"] > 10_000
        assert verdict["shown"] == [verdict["sliding"], 0]
        # The race is fair only if the plain loop slides them too.
        assert verdict["plainElsewhere"] < 0.05 * verdict["slidingInSample"]

    page.visit("circles", paused=True)
    judge_steps(1 / 60)
    # The pointer now leads them into a corner, in steps that are longer than walls are thick.
    corner = [(0.05, 0.05)]
    page.trace(corner, pressed=False)
    assert_under_pointer(page, [page.evaluate("[scene.pointer.x, scene.pointer.y]")], corner)
    judge_steps(1 / 8)
    page.element("few-walls").click()
    judge_steps(1 / 30)


@on_both_screens
def test_rays_stop_at_their_first_wall(page, screen):
    def judged_lamp(level="many"):
        verdict = judge(page, "rays(playground)", "wrong", "misplaced", "lampInWall", "plainWrong")
        assert verdict["lit"] > 5
        assert verdict["shown"] == [verdict["lit"], 0]
        assert page.element(f"{level}-walls").text == f"{verdict['walls']:,} walls"
        assert (verdict["walls"] > 500) == (level == "many")
        return verdict["lamp"]

    page.visit("rays", screen, paused=True)
    judged_lamp()
    # The lamp goes to places on the open road, but not into the middle of a pebble.
    pebble = page.evaluate("scene.level.layout.footprints.findLast(({ radius }) => radius > 7)")
    world = page.evaluate("playground.stage.world")
    in_wall = (pebble["x"] / world["width"], pebble["y"] / world["height"])
    for path in ([(0.74, 0.5)], [(0.5, 0.71), in_wall]):
        page.trace(path, pressed=screen is PHONE)
        assert_under_pointer(page, [judged_lamp()], path[:1])
    page.element("few-walls").click()
    judged_lamp("few")


@on_both_screens
def test_edge_is_exact_where_plain_doubles_are_not(page, screen):
    def judged_corners():
        verdict = judge(page, "edge(playground)", "wrong", "offGrid", "miscoloured")
        assert 0.45 < verdict["inside"] / verdict["pixels"] < 0.55
        assert verdict["plainWrong"] > 20
        assert verdict["shown"] == [verdict["pixels"], verdict["plainWrong"]]
        return verdict["corners"]

    page.visit("edge", screen, paused=True)
    before = judged_corners()
    page.evaluate("scene.step(100)")
    page.trace([(0.8, 0.6), (0.3, 0.5)], pressed=True)
    assert judged_corners() != before


def test_keyboard_reaches_each_scene_alive_and_measured(page):
    page.visit("")
    page.driver.switch_to.active_element.send_keys(Keys.TAB)
    for scene in SCENES:
        tab = page.driver.switch_to.active_element
        assert tab == page.element(f"{scene}-tab")
        assert tab.get_attribute("aria-selected") == "true"
        assert page.evaluate("scene.constructor.name").lower() == scene
        assert page.element("walls").is_displayed() == (scene in ("circles", "rays"))
        page.evaluate("void (window.firstPicture = playground.stage.canvas.toDataURL())")
        page.wait_for("playground.stage.canvas.toDataURL() !== window.firstPicture")
        for side in ("bulkhit", "plain"):
            rate = page.element(f"{side}-rate").text.removesuffix(" million")
            assert 0 < float(rate.replace(",", "")) < math.inf
        tab.send_keys(Keys.ARROW_RIGHT)
    assert page.driver.switch_to.active_element == page.element("lasso-tab")


def test_meter_is_right_with_a_coarse_clock(page):
    page.visit("edge", paused=True)
    rate = page.evaluate("judges.meter(playground.meters.plain.constructor)")
    assert rate == pytest.approx(1e6, rel=0.03)


def test_phone_gets_a_sharp_canvas_that_fits(page):
    page.visit("edge", PHONE, paused=True)
    canvas = page.element("canvas")
    assert canvas.get_property("width") == PHONE.density * canvas.rect["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE.width


def test_browser_without_simd_is_told_so(page):
    command = page.driver.execute_cdp_cmd
    source = "WebAssembly.validate = () => false"
    script = command("Page.addScriptToEvaluateOnNewDocument", {"source": source})
    page.visit("lasso")
    command("Page.removeScriptToEvaluateOnNewDocument", script)
    assert "lacks WebAssembly SIMD" in page.element("notice").text
    assert not page.element("canvas").is_displayed()
    assert len(page.complaints()) == 1
