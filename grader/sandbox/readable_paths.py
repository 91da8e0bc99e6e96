"""What a runner may read: the standard library, system libraries and the allowed packages."""

import importlib.util
import re
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_SYSTEM = ["/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"]
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


def readable_paths(packages: Iterable[str]) -> list[Path]:
    paths = [Path(name) for name in _SYSTEM]
    # Children one by one: site-packages, and so an installed course, can lie inside the library.
    library = Path(sysconfig.get_path("stdlib"))
    paths += [child for child in library.iterdir() if child.name not in _PACKAGE_FOLDERS]
    paths += [Path(entry) for entry in sys.path if entry.endswith("lib-dynload")]
    paths += _shared_libraries()
    for name in _with_dependencies(*packages):
        if spec := importlib.util.find_spec(name):
            for location in spec.submodule_search_locations or [spec.origin or ""]:
                paths += [Path(location), Path(f"{location}.libs")]
    return [path for path in paths if path.is_absolute() and path.exists()]


def sample_files(packages: Iterable[str]) -> list[str]:
    """One file of the standard library and one of each package, to try the sandbox on."""
    specs = map(importlib.util.find_spec, ["json", *sorted(_with_dependencies(*packages))])
    return [spec.origin for spec in specs if spec and spec.origin and spec.has_location]


class ImportAllowList:
    """An import hook that makes other packages look absent, so that optional imports still work."""

    def __init__(self, packages: Iterable[str]) -> None:
        self.names = _with_dependencies(*packages) | sys.stdlib_module_names

    def find_spec(self, name: str, path: object = None, _target: object = None) -> None:
        if path is None and name not in self.names and not name.startswith("_sysconfig"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _shared_libraries() -> list[Path]:
    """For extension modules that are imported later, such as hashlib's and zlib's."""
    mapped = re.findall(r"(/\S+)/libc[.-]\S*$", Path("/proc/self/maps").read_text(), re.MULTILINE)
    paths = []
    for folder in {*map(Path, mapped), Path(sys.base_prefix, "lib")}:
        # Debian gives system libraries a folder of their own. Elsewhere, Python lives there too.
        paths += [folder] if "-linux-" in folder.name else list(folder.glob("*.so*"))
    return paths


@cache
def _with_dependencies(*packages: str) -> set[str]:
    names = {name.partition(".")[0] for name in packages}
    if names <= {"numpy"}:
        return names
    from importlib import metadata

    def canonical(distribution: str) -> str:
        return re.sub(r"[-_.]+", "-", distribution).lower()

    providers = {
        name: {canonical(each) for each in found}
        for name, found in metadata.packages_distributions().items()
    }
    installed = set().union(*providers.values())
    pending = [each for name in names for each in providers.get(name, ())]
    needed = set()
    while pending:
        distribution = pending.pop()
        if distribution in installed and distribution not in needed:
            needed.add(distribution)
            required = [
                line for line in metadata.requires(distribution) or () if "extra" not in line
            ]
            pending += [canonical(re.split(r"[^\w.-]", line)[0]) for line in required]
    names |= {name for name, found in providers.items() if found & needed and name.isidentifier()}
    return names - {"grader", "__pycache__"}
