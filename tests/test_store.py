"""Reading weights in place gives what the library reads."""

import gzip

import numpy as np
import pytest
from safetensors.numpy import load, save

from naturalize.resources import shipped
from naturalize.scoring.store import Strings, map_arrays, pack_strings

SHIPPED = sorted(shipped("models").glob("*/*.safetensors*"))
WHOLE = save({"rows": np.arange(6, dtype=np.int32), "none": np.zeros((0, 2))}, {"a": "b"})


def unpacked(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_mapped_arrays_are_the_librarys(path):
    ours, theirs = map_arrays(path)[0], load(unpacked(path))
    assert ours.keys() == theirs.keys()
    for name, array in ours.items():
        np.testing.assert_array_equal(array, theirs[name], strict=True)
        assert array.flags.aligned


@pytest.mark.parametrize(
    ("ending", "whole"), [("", WHOLE), (".gz", gzip.compress(WHOLE))], ids=["plain", "gzip"]
)
def test_a_file_that_is_cut_anywhere_is_refused(tmp_path, ending, whole):
    for size in range(len(whole)):
        (path := tmp_path / f"{size}{ending}").write_bytes(whole[:size])
        with pytest.raises(ValueError):
            map_arrays(path)
    (path := tmp_path / f"whole{ending}").write_bytes(whole)
    assert map_arrays(path)[1] == {"a": "b"}


def test_each_packed_string_can_be_read_alone():
    texts = ["", "größe", "", "name"]
    assert list(map(Strings(pack_strings(texts)).at, range(len(texts)))) == texts
