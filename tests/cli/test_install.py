import subprocess
from pathlib import Path

import pytest

from support import PROGRAM, ROOT, SMALL, linked_libraries

pytestmark = pytest.mark.plain_build
BUILD = Path(PROGRAM).parent


def output(*command: object, cwd: Path) -> str:
    return subprocess.run(
        list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def test_a_program_can_use_the_installed_libraries(tmp_path: Path) -> None:
    output("cmake", "--install", BUILD, "--prefix", tmp_path / "usr", cwd=tmp_path)
    output(
        "cmake",
        "-GNinja",
        "-S",
        ROOT / "tests" / "install",
        "-B",
        "b",
        f"-DCMAKE_PREFIX_PATH={tmp_path}/usr",
        cwd=tmp_path,
    )
    output("cmake", "--build", "b", cwd=tmp_path)
    assert output("b/example", cwd=tmp_path).startswith("cat\n")
    assert not [
        path for path in (tmp_path / "usr").rglob("*.cmake") if str(ROOT) in path.read_text()
    ]


def test_the_debian_package_stands_alone(tmp_path: Path) -> None:
    if "libhwy.so.1 => /lib/" not in linked_libraries().replace("/usr/", "/"):
        pytest.skip("the build does not use Debian's libraries")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("lexigrow_*.deb")
    depends = output("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert all(name in depends for name in ("libhwy", "libprotobuf", "libarchive"))
    output("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    assert "Results are in out" in output(
        "root/usr/bin/lexigrow", "run", "null", *SMALL, cwd=tmp_path
    )
    assert (tmp_path / "root/usr/share/lexigrow/snapshot.proto").exists()
