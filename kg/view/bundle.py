"""Joins a page's ES modules into one script, since a page on disk cannot import any.

Only the two forms that the modules use are understood, and the linter allows no others:
`import { a, b } from "./module.js";` and `export` before a declaration.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, join, normpath

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)


def bundle(folder: Path) -> str:
    """Returns one script in which each module keeps its scope, and runs after its imports."""
    waiting = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.js"))
    sources, needs = {}, {}
    for name in waiting:  # which grows by what is imported from outside the folder
        sources[name] = (folder / name).read_text(encoding="utf-8")
        needs[name] = list(_imports(name, sources[name]))
        waiting += [other for other in needs[name] if other not in waiting]
    modules = (_wrap(name, sources[name]) for name in TopologicalSorter(needs).static_order())
    return '(() => {\n"use strict";\nconst modules = {};\n' + "".join(modules) + "})();"


def digest(script: str) -> str:
    """Returns the name by which a Content-Security-Policy lets a script run."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def _imports(name: str, source: str) -> Iterator[str]:
    return (_resolve(name, found[2]) for found in _IMPORT.finditer(source))


def _resolve(name: str, relative: str) -> str:
    return normpath(join(dirname(name), relative))


def _wrap(name: str, source: str) -> str:
    exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _IMPORT.sub(lambda m: f'const {{{m[1]}}} = modules["{_resolve(name, m[2])}"];', source)
    body = _EXPORT.sub(r"\1", body)
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'
