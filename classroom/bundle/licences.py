"""The licence texts for the runtime. Nothing goes into the zip without one.

The texts are other people's files, so they are taken from packages each time a zip is made.
"""

import re
import zipfile
from importlib import metadata
from pathlib import Path

from classroom.bundle import runtime
from classroom.bundle.runtime import DATA, Contents, Package, files_under, inside, windows_text

LICENCE_FILE = re.compile("licen[cs]e|copying", re.IGNORECASE)
PUBLIC_DOMAIN = ("libsqlite",)  # it has no licence to pass on
KNOWN_JARS = (  # data/licences.txt says which licence each of these has
    *("org.jpype.jar", "py5/jars/py5.jar", "py5/jars/core.jar"),
    *("py5/jars/jogl-all.jar", "py5/jars/jogl-all-main.jar"),
    *("py5/jars/gluegen-rt.jar", "py5/jars/gluegen-rt-main.jar"),
)
IN_PROCESSING = {  # the texts that are inside core.jar
    "processing/font.txt": "font/ProcessingSansPro-LICENSE.txt",
    "processing/cursors.txt": "processing/opengl/cursors/license.txt",
}
# JOGL comes with no licence text, and the lists of certificates only name theirs.
STANDARD_PACKAGE = "spdx==2.5.1"
STANDARD_TEXTS = (
    *("BSD-2-Clause", "BSD-3-Clause", "BSD-3-Clause-No-Nuclear-Warranty", "SGI-B-2.0", "MIT"),
    *("Apache-1.1", "Apache-2.0", "MPL-2.0"),
)
# spdx marks the blanks for a name or a year, and the parts that may be left out.
MARK = re.compile("<<(?:var;name=.*?;original=(.*?);match=.*?|beginOptional.*?|endOptional)>>")


def contents(packages: list[Package], wheels: Path, libraries: Contents, spdx: Path) -> Contents:
    """The licences folder. `libraries` are the files from the folder `wheels` that we keep."""
    check_wheels(wheels, libraries)
    check_jars(libraries)
    with zipfile.ZipFile(wheels / "py5/jars/core.jar") as jar:
        processing = {name: jar.read(path) for name, path in IN_PROCESSING.items()}
    return {
        "README.txt": readme(packages, wheels),
        **conda_texts(packages),
        **processing,
        **{f"standard/{name}.txt": standard_text(spdx, name) for name in STANDARD_TEXTS},
    }


def check_wheels(wheels: Path, libraries: Contents) -> None:
    """A Python package keeps its licence in its own .dist-info folder."""
    for about in sorted(wheels.glob("*.dist-info")):
        kept = [name.partition("/")[2] for name in libraries if name.startswith(f"{about.name}/")]
        if not any(map(LICENCE_FILE.search, kept)):
            raise ValueError(
                f"The package {about.stem} comes with no licence text, so it cannot go into the "
                "zip: take it, or the package that needs it, out of pyproject.toml."
            )


def check_jars(libraries: Contents) -> None:
    for name in libraries:
        if name.lower().endswith(".jar") and name not in KNOWN_JARS:
            raise ValueError(
                f"The licence of {name} is not known, so it cannot go into the zip: add it to "
                "WHEELS_SPARE in classroom/bundle/runtime.py, or its licence to licences.py there."
            )


def conda_texts(packages: list[Package]) -> Contents:
    files: Contents = {}
    for package in packages:
        texts = files_under(package.folder / "info" / "licenses")
        is_in_zip = package.name == "openjdk" or runtime.python_files([package])
        if is_in_zip and not texts and package.name not in PUBLIC_DOMAIN:
            raise ValueError(
                f"The package {package.name} comes with no licence text, so it cannot go into the "
                "zip: add it to NOT_NEEDED in classroom/bundle/runtime.py."
            )
        files |= inside(package.name, texts)
        for notice in package.folder.glob("Library/lib/jvm/DISCLAIMER"):  # from Java's maker
            files[f"{package.name}/{notice.name}"] = notice
    return files


def standard_text(spdx: Path, name: str) -> bytes:
    text = (spdx / "spdx" / "data" / f"{name}.txt").read_text(encoding="utf-8")
    return windows_text(MARK.sub(r"\1", text))


def readme(packages: list[Package], wheels: Path) -> bytes:
    """Whose work is in the zip and where its source is, and then a line for each package."""
    rows = [(package.name, package.version, package.licence) for package in packages]
    for wheel in metadata.distributions(path=[str(wheels)]):
        about = wheel.metadata.json
        licence = str(about.get("license_expression") or about.get("license") or "see its files")
        rows.append((wheel.name, wheel.version, licence.splitlines()[0]))
    (java,) = [package for package in packages if package.name == "openjdk"]
    release = settings_in(java.folder / "Library/lib/jvm/release")
    py5 = settings_in(wheels / "py5_tools/constants.py")
    introduction = (DATA / "licences.txt").read_text(encoding="utf-8").format_map(release | py5)
    lines = sorted(f"{name:<20} {version:<18} {licence}" for name, version, licence in rows)
    return windows_text("\n".join([introduction, *lines]))


def settings_in(file: Path) -> dict[str, str]:
    """The lines of the form NAME="value" in a file."""
    return dict(re.findall(r'(?m)^(\w+) *= *"(.*)"', file.read_text(encoding="utf-8")))
