import re
from xml.etree import ElementTree

from program import ProgramTest, collection, contains, feature, same


def box(left, right, bottom=0, top=4):
    return f"({left} {bottom}, {right} {bottom}, {right} {top}, {left} {top})"


# Parts that touch, a part that is repeated, and parts that overlap. The last shell is clockwise.
LOTS = (
    "lot\twkt\n"
    f"A\tMULTIPOLYGON (({box(0, 2)}), ({box(2, 4)}))\n"
    f"B\tMULTIPOLYGON (({box(10, 14)}), ({box(10, 14)}))\n"
    f"C\tMULTIPOLYGON (({box(20, 26)}, {box(21, 22, 1, 3)}), ({box(28, 24)}))\n"
)
POINTS = "1,2\n12,2\n21.5,2\n23,2\n25,2\n"


class Fills(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("lots.tsv", LOTS)

    def test_the_default_cancels_and_warns_once(self):
        result = self.locate(POINTS, shapes="lots.tsv")
        same(result.shapes, [0, -1, -1, 2, -1])
        (warning,) = result.err.splitlines()
        contains(warning, "lots.tsv", "2 shapes", "first is shape 1, on line 3", "--fill nonzero")

    def test_a_chosen_fill_gets_no_warning(self):
        for fill, shapes in ("even-odd", [0, -1, -1, 2, -1]), ("nonzero", [0, 1, -1, 2, 2]):
            for precision in "f32", "f64":
                options = "--fill", fill, "--precision", precision
                result = self.locate(POINTS, *options, shapes="lots.tsv")
                same((result.shapes, result.err), (shapes, ""))

    def test_parts_that_touch_or_lie_in_a_hole_get_no_warning(self):
        island = f"MULTIPOLYGON (({box(0, 9, 0, 9)}, {box(1, 8, 1, 8)}), ({box(2, 3, 2, 3)}))"
        same(self.describe("a.tsv", f"{LOTS[: LOTS.index('B')]}D\t{island}\n").err, "")

    def test_geojson_names_the_line_of_the_feature(self):
        part = [[[0, 0], [4, 0], [4, 4], [0, 0]]]
        text = collection(feature("Polygon", part), feature("MultiPolygon", [part, part]))
        contains(self.describe("a.json", text).err, "1 shape with", "(shape 1, on line 3)")

    def test_every_command_takes_the_fill(self):
        nonzero = "--fill", "nonzero"
        same(self.collide("12,2,0.5\n", *nonzero, shapes="lots.tsv").shapes, [1])
        same(self.cast("11,2,13,2\n", *nonzero, shapes="lots.tsv").column("at_start"), ["1"])
        same(self.nearest("11,2\n", *nonzero, shapes="lots.tsv").column("distance"), ["-1"])
        same(self.describe("a.tsv", LOTS, *nonzero).err, "")

    def test_the_fill_applies_to_both_files_of_an_overlap(self):
        self.write("shed.tsv", f"POLYGON ({box(11, 12, 1, 2)})\n")
        for files in ("lots.tsv", "shed.tsv"), ("shed.tsv", "lots.tsv"):
            plain = self.bulkhit("overlap", *files, "-q")
            contains(plain.err, "lots.tsv", "--fill nonzero")
            united = self.bulkhit("overlap", *files, "-q", "--fill=nonzero")
            same((len(plain.shapes), len(united.shapes), united.err), (0, 1, ""))

    def test_the_plot_turns_shells_one_way_and_holes_the_other(self):
        self.locate(POINTS, "--fill", "nonzero", "--plot", "a.svg", shapes="lots.tsv")
        group = ElementTree.parse(self.folder / "a.svg").find(".//{*}g[@fill-rule='nonzero']")
        turns = []
        for ring in group[2].get("d").split("z")[:-1]:
            ax, ay, bx, by, cx, cy = map(float, re.findall(r"[\d.-]+", ring)[:6])
            turns.append((bx - ax) * (cy - ay) > (by - ay) * (cx - ax))
        same(turns, [turns[0], not turns[0], turns[0]])

    def test_other_fills_are_refused(self):
        contains(self.locate("", "--fill", "signed", code=2).err, "even-odd or nonzero", "signed")
        contains(self.bulkhit("info", "--fill", "nonzero", code=2).err, "no option --fill")
