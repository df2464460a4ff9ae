import hashlib
import io
import re
import tarfile

import pytest

from naturalize.core.errors import NaturalizeError
from naturalize.training.corpus import Package, read_manifest, unpack, verified_archive


def archive(folder, names):
    folder.mkdir()
    path = folder / "package.tgz"
    with tarfile.open(path, "w:gz") as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = 2
            tar.addfile(member, io.BytesIO(b"1;"))
    checksum = f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"
    return Package("javascript", "npm", "@team/tool", "1.0.0", checksum, "MIT")


def test_the_manifest_pins_every_package():
    packages = read_manifest()
    assert len({(package.language, package.name) for package in packages}) == len(packages) > 1000
    for package in packages:
        assert package.version and package.licence
        assert re.fullmatch(r"sha(1|256|512):[0-9a-f]{40,}", package.checksum)


def test_only_source_files_inside_the_package_are_unpacked(tmp_path):
    names = ["package/src/a.js", "package/README.md", "package/../../../escaped.js"]
    package = archive(tmp_path / "downloads", names)
    unpack(verified_archive(package, tmp_path / "downloads"), package, tmp_path / "corpus")
    found = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.js")]
    assert found == ["corpus/javascript/@team+tool/src/a.js"]


def test_a_changed_download_is_refused(tmp_path):
    package = archive(tmp_path / "downloads", ["package/a.js"])
    (tmp_path / "downloads" / "package.tgz").write_bytes(b"something else")
    with pytest.raises(NaturalizeError, match="does not match its manifest checksum"):
        verified_archive(package, tmp_path / "downloads")
