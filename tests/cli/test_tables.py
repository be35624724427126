"""A table as people save it gives the clean file's result, or a message with the cause."""

from program import ProgramTest, contains, same

CLEAN = "x,y\n3.5,1.25\n0.5,3\n-1,2\n"

SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": "x;y\n3,5;1,250\n0,5;3\n-1;2\n",
    "decimal commas, no header": "3,5;1,25\n0,5;3\n-1;2\n",
    "decimal commas and tabs": "x\ty\n3,500\t1,25\n0,5\t3\n-1\t2\n",
    "decimal commas in quotes": 'x,y\n"3,5","1,25"\n"0,5",3\n-1,2\n',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "# x y\n  3.5e+00  1.25\n  0.5  3\n -1    2 \n",
    "quotes": '"x","y"\n"3.5"," 1.25 "\n"0.5","3"\n"-1","2"\n',
    "spaces": " x , y \n +3.5 , 1.25\n.5, 3.\n-1 ,2\n",
    "empty rows": "\n\nx,y\n\n3.5,1.25\n  \n0.5,3\n-1,2\n\n",
    "padding rows": "id,x,y\na,3.5,1.25\nb,0.5,3\nc,-1,2\n,,\n,,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "no header": CLEAN[4:],
    "capitals and units": CLEAN.replace("x,y", "Easting (m),NORTHING [m]"),
    "other columns": 'Lat,note,z,LNG\n1.25,"a,\n""b""",9,3.5\n3,12" pipe,9,0.5\n2,1;2;3,9,-1\n',
}

WITH_WARNING = {
    "Survey of x and y\n\n" + CLEAN: "line 3: the table starts here",
    '"Big" survey, x, y\nexported,2024\n' + CLEAN: "skipped 2 rows",
    "x;y\n3.500;1.250\n5e-1;3\n-1;2\n": "to mark decimals",
    "id,x,y\na,3.5,1.25\ntotal,0.5,3\nTotal,-1,2\n": "line 4: the last row looks like a total",
    "sep=;\n" + CLEAN.replace(",", ";"): "skipped 1 row",
    "Survey\n" + CLEAN[4:]: "skipped 1 row",
    "3.5,1.25,7\n0.5,3,7\n-1,2,7\n": "taking column 1 as x",
    "id,x,y\na,3.5,1.25\n,,\nb,0.5,3\nc,-1,2\n": "later rows have lower numbers",
    CLEAN + ",\n,\n": "2 rows of only empty cells at the end",
    "x,y,note\n3.5,1.25\n0.5,3,a\n-1,2\n": "2 rows with too few cells",
}

REFUSED = {
    "": "empty",
    "x,y\n1,2\n1,abc\n": 'line 3, column 2 (y): "abc" is not',
    'a,x,y\r\n"1\r\n2",1,2\r\n\r\nb,0x10,2\r\n': "line 5, column 2 (x)",
    "x,y\n1,2 m\n": '"2 m" is not',
    "x,y\n1,5,2,5\n": "line 2, column 4: the row has 4 cells",
    'x,y\n"1,234",2\n': "decimals or thousands",
    "x;y\n1.234;2,5\n": "line 2, column 1 (x)",
    "x;y\n1.234,5;2\n": "not a plain decimal number",
    'x,y,a\n1,2,"open\n3,4,b\n': "line 2, column 3: a quote is never closed",
    'x,y,a\n1,2,"a"b\n3,4,"c"\n': "line 2, column 3: text follows a closing quote",
    "x,y,lon,lat\n1,2,3,4\n": "column 1 (x) and column 3 (lon)",
    "north,east\n1,2\n": 'no column for x among "north", "east"; name it with --x',
    "site no x y\n7 1 2\n": "line 2: the row has 3 of 4 cells",
    "1,2\n3,1\nx,y\n": "line 1: this row looks like data, but lies above the header on line 3",
    "x,z\n1,2\n": "no column for y",
    "7,1,2,3\n": "--x 2 --y 3",
    "Oslo,1,2\n": "--x 2 --y 3",
    "x,y\n".encode("utf-16"): "UTF-8",
    "x,y\n1,\x1b[2J\n": '"?[2J"',
    "x,y\n1,2" + "," * 100_000 + "\n": "100000 columns",
}


class Comments(ProgramTest):
    def test_an_error_value_is_no_comment(self):
        for row in ("#Error,1", "#Num!,#Num!", "#Name?;1", "#Deleted\t1", "#Error 1", "#REF!,1"):
            separator = next(c for c in ",;\t " if c in row)
            text = f"x,y\n3,1\n{row}\n1,3\n".replace(",", separator)
            contains(self.locate(text, code=1).err, "line 3, column 1", "not a plain decimal")

    def test_a_mark_at_the_start_of_a_header(self):
        for text, names in (("#,n\n3,1\n", ["#", "n"]), ("! e n\n3 1\n", ["e", "n"])):
            same(self.locate(text, "--x", 1, "--y", 2, "--keep").rows[0][2:], names)
        same(self.locate("! e n\n3 1 7\n", "--x", 1, "--y", 2).shapes, [0])

    def test_rows_that_are_commented_out(self):
        text = "x,y\n3,1\n#9,9\n#Bay\n#The bay, from north\n# Error,1\n!Error,1\n1,3\n"
        same(self.locate(text).shapes, [0, 1])
        same(self.locate("3 1\n#Inner bay\n1 3\n").shapes, [0, 1])


class Tables(ProgramTest):
    def z(self, points, *options):
        return self.locate(points, "--interpolate", *options)

    def test_as_saved(self):
        for name, text in {"clean": CLEAN, **SAVED}.items():
            with self.subTest(name):
                result = self.z(text)
                same((result.out, result.err), ("point,shape,z\n0,0,16\n1,1,30.5\n2,-1,NaN\n", ""))

    def test_with_a_warning(self):
        for text, warning in WITH_WARNING.items():
            with self.subTest(text):
                result = self.z(text)
                same(result.column("z"), ["16", "30.5", "NaN"])
                contains(result.err, "warning", warning)

    def test_refused(self):
        for text, cause in REFUSED.items():
            with self.subTest(text[:40]):
                name = self.write("points.csv", text)
                contains(self.bulkhit("locate", "mesh.obj", name, code=1).err, "points.csv", cause)

    def test_naming_columns(self):
        same(self.z("x,y,A,b\n9,9,3,1\n", "--x", "a", "--y", "B").column("z"), ["13"])
        same(self.z("X,x,y\n3,9,1\n", "--x", "X").column("z"), ["13"])
        same(self.z("a,b,c\nOslo,1,3\n", "--x", "3", "--y", "2").column("z"), ["13"])
        same(self.z("2,1,3\n", "--x", "3", "--y", "2").column("z"), ["13"])
        contains(self.locate(CLEAN, "--x", "east", code=1).err, "--x east", '"x", "y"')
        contains(self.locate(CLEAN, "--x", "y", code=1).err, "both column 2")

    def test_names_that_say_they_are_the_other_axis(self):
        for x, y, warnings in (
            ("latitude", "longitude", 1),
            ("Northing (m)", "Easting (m)", 1),
            ("decimalLatitude", "b", 1),
            ("stop_lon", "end_lon", 1),
            ("XLAT", "XLONG", 1),
            ("y", "x", 1),
            ("lon", "lat", 0),
            ("y", "z", 0),
            ("lateral", "forward", 0),
        ):
            for options in (("--x", x, "--y", y), ("--x", 1, "--y", 2)):
                result = self.locate(f"{x},{y}\n3,1\n", *options)
                same((x, result.shapes, result.err.count("look swapped")), (x, [0], warnings))
        options = ("--end-x", "to_lat", "--end-y", "to_lon")
        error = self.cast("from_lon,from_lat,to_lon,to_lat\n0,0,1,1\n", *options).err
        contains(error, '"to_lat" for x', "--end-x is for the longitude")

    def test_an_empty_coordinate_keeps_its_place(self):
        result = self.locate("x,y\n3,1\n,1\n3,NA\nNaN,inf\n1,3\n")
        same(result.shapes, [0, -1, -1, -1, 1])
        contains(result.err, "3 points with an empty", "line 3")
        same(self.locate(",1\n3,1\n").shapes, [-1, 0])

    def test_numbered_columns_keep_a_first_row_without_coordinates(self):
        for top, shapes in {
            "site,e,n\nBergen,,\n": [-1, 0],
            "site,e,n\nBergen,NA,NA\n": [-1, 0],
            "Bergen,NA,NA\n": [-1, 0],
            "Survey,,\nBergen,NA,NA\n": [-1, 0],
            "Survey,,\nsite,e,n\n": [0],
            "Survey,,\n": [0],
        }.items():
            with self.subTest(top):
                same(self.locate(top + "Oslo,3,1\n", "--x", "2", "--y", "3").shapes, shapes)

    def test_bare_separators_among_coordinates_keep_their_place(self):
        result = self.locate("x,y\n3,1\n,\n\n,\n1,3\n", "--keep")
        same(result.out, "point,shape,x,y\n0,0,3,1\n1,-1,,\n2,-1,,\n3,1,1,3\n")
        contains(result.err, "2 points with an empty", "line 3")
        same(self.locate(",\n3,1\n").shapes, [-1, 0])
        same(self.collide("x,y,z,r\n,,,\n3,3,0,0.1\n").column("circle"), ["1"])

    def test_a_third_column_is_named_as_the_radius(self):
        contains(self.collide("1,2,300\n").err, "3 as the radius")

    def test_only_a_header(self):
        same(self.locate("x,y\n").out, "point,shape\n")

    def test_line_numbers_hold_across_chunks(self):
        for padding in range(5):
            text = "x,y" + " " * padding + "\r\n" + "3,1\r\n" * 30_000 + "3,?\r\n"
            contains(self.locate(text, code=1).err, "line 30002,")

    def test_an_endless_line_is_refused(self):
        path = self.folder / self.write("points.csv", "x,y\n1,")
        with path.open("r+b") as file:
            file.truncate(300 << 20)
        result = self.bulkhit("locate", "mesh.obj", path, code=1)
        contains(result.err, "line 2", "limit of 256 MiB")
