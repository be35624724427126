"""--keep and --label."""

import csv
import io

from program import ProgramTest, contains, same


class Joining(ProgramTest):
    def kept(self, texts):
        table = io.StringIO()
        rows = [["x", "y", "note"], *([3, 1, text] for text in texts)]
        csv.writer(table, quoting=csv.QUOTE_ALL).writerows(rows)
        return self.locate(table.getvalue(), "--keep").column("note")

    def test_results_then_labels_then_kept(self):
        points = "id,x,y\n007,3.0,3\n008,9,9\n"
        result = self.locate(points, "--keep", "--label", "name", shapes="zones.csv")
        same(result.out, "point,shape,name,id,x,y\n0,0,yard,007,3.0,3\n1,-1,,008,9,9\n")

    def test_a_circle_is_kept_for_each_hit(self):
        result = self.collide("x,y,r,id\n50,0,1,far\n7,3,4,big\n", "--keep", "--label", "name")
        same(
            [row[7:] for row in result.rows[1:]],
            [[n, "7", "3", "4", "big"] for n in ("yard", "wing")],
        )

    def test_counts_take_labels(self):
        result = self.locate("3,3\n", "--count", "--label", "name", shapes="zones.csv")
        same(result.out, "shape,count,name\n0,1,yard\n1,0,wing\n")

    def test_text_stays_text(self):
        texts = [
            'say "hi", twice',
            "two\nlines",
            " padded ",
            "a;b",
            "Zoë 静",
            "-1.5",
            "+3e2",
            "-",
            "",
        ]
        same(self.kept(texts), texts)

    def test_formulas_are_defused(self):
        formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", '=LINK("a","b")']
        same(self.kept(formulas), ["'" + text for text in formulas])
        shapes = self.write("a.csv", '=a,wkt\n=b,"POLYGON ((0 0, 9 0, 0 9))"\n')
        result = self.locate("x,y,@c\n1,1,2\n", "--keep", "--label==a", shapes=shapes)
        same(result.out, "point,shape,'=a,x,y,'@c\n0,0,'=b,1,1,2\n")

    def test_spaces_are_kept(self):
        points = 'x, y, a, b, c\n3, 1,  left ,   , "in, quotes" \n'
        same(self.locate(points, "--keep").rows[1][2:], ["3", " 1", "  left ", "   ", "in, quotes"])
        shapes = 'name,wkt\n a ,"POLYGON EMPTY"\n'
        same(self.describe("a.csv", shapes, "--label", "name").column("name"), [" a "])

    def test_line_ends_in_quotes_are_kept(self):
        texts = ["a\r\nb", "a\rb", "a\nb", "\r\n\r\n", "a\n\r"]
        same(self.kept(texts), texts)

    def test_formulas_can_be_allowed(self):
        points = "x,y,@zone\n3,1,-05:00\n"
        same(self.locate(points, "--keep").column("'@zone"), ["'-05:00"])
        same(self.locate(points, "--keep", "--allow-formulas").column("@zone"), ["-05:00"])
        shapes = "name,wkt\n=a,POLYGON EMPTY\n"
        result = self.describe("a.csv", shapes, "--label", "name", "--allow-formulas")
        same(result.column("name"), ["=a"])

    def test_taken_names_get_their_owner(self):
        points = "x,y,shape,point_shape,name\n3,3,a,b,c\n"
        result = self.locate(points, "--keep", "--label", "name", shapes="zones.csv")
        same(result.out.split()[0], "point,shape,shape_name,x,y,point_point_shape,point_shape,name")

    def test_decimal_commas_become_points(self):
        result = self.locate("x;y;size;note;\n3,5;1;-2,5;a,b;\n", "--keep")
        same(result.out, 'point,shape,x,y,size,note\n0,0,3.5,1,-2.5,"a,b"\n')

    def test_columns_without_a_header(self):
        same(self.locate("3,1\n", "--keep").out, "point,shape,column_1,column_2\n0,0,3,1\n")

    def test_a_list_of_columns(self):
        error = self.locate("3,1\n", "--label", "name,wkt", shapes="zones.csv", code=1).err
        contains(error, "--label A --label B")
        contains(self.locate("x,y\n3,1\n", "--x", "x,y", code=1).err, "not a list")
        error = self.bulkhit("overlap", "zones.csv", "--sum", "a,b", code=1).err
        contains(error, "--sum a,b", "not a list")
        result = self.describe("a.csv", '"a,b",wkt\n7,"POLYGON ((0 0, 1 0, 0 1))"\n', "--label=a,b")
        same((result.column("a,b"), result.err), (["7"], ""))

    def test_an_unknown_label_lists_the_known(self):
        result = self.locate("3,1\n", "--label", "title", shapes="zones.csv", code=1)
        contains(result.err, "--label title", '"name", "wkt"')
