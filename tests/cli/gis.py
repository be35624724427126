"""What the tests of GIS files share. The build tells them whether the program has GDAL."""

import json
import os
import subprocess
import unittest

from program import PROGRAM, ProgramTest, collection

HAS_GDAL = os.environ.get("BULKHIT_HAS_GDAL") == "1"
HAS_PARQUET = os.environ.get("BULKHIT_HAS_PARQUET") == "1"
WITHOUT_GDAL = os.environ.get("BULKHIT_PROGRAM_WITHOUT_GDAL", PROGRAM + "-without-gdal")

needs_gdal = unittest.skipUnless(HAS_GDAL, "the program has no GDAL")
needs_twin = unittest.skipUnless(os.path.exists(WITHOUT_GDAL), "no program without GDAL is built")


def rectangle(x0, y0, x1, y1):
    return [[[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]]


def stating(crs, *features):
    member = {"type": "name", "properties": {"name": crs}}
    return json.dumps({"crs": member, **json.loads(collection(*features))})


class GisTest(ProgramTest):
    def tool(self, *words, stdin=None):
        done = subprocess.run(
            list(map(str, words)),
            input=stdin,
            capture_output=True,
            text=True,
            cwd=self.folder,
            env={**os.environ, "PROJ_NETWORK": "OFF"},
            check=False,
        )
        assert done.returncode == 0, f"{words}: {done.stderr}"
        return done.stdout

    def convert(self, source, name, *options):
        self.tool("ogr2ogr", *options, name, source)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def without_gdal(self, *words, **options):
        return self.bulkhit(*words, executable=WITHOUT_GDAL, **options)
