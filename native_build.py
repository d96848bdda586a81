"""The compiled build, which setup.py calls.

Set BOWERS_PURE=1 to skip compiling, or BOWERS_PURE=0 to fail rather than fall back.
"""

import ast
import os
import re
import sys
import tempfile
from pathlib import Path

SOURCE = Path("src")
MARKER = "# Compiled by mypyc."

# These describe the package or pack its source. pip runs two of them before every build.
COMMANDS_WITHOUT_CODE = {"egg_info", "dist_info", "sdist"}

MYPY_CONFIG = f"""
[mypy]
cache_dir = {os.devnull}
follow_imports = silent
# Modules that are not compiled may import extras that the build does not have.
ignore_missing_imports = True

# Its names are Any to the compiler, which then leaves those arguments' checks to our own code.
[mypy-bowers._core.given]
follow_imports = skip
"""

# Where mypyc's C code has room for each kind of docstring, which replaces the pattern's group.
SIGNATURE = r'PyDoc_STR\((?:"(?:[^"\\]|\\.)*?--\\n\\n"|(?=NULL))((?:NULL)?)\)'
SLOTS = {
    "function": r"\(PyCFunction\)CPyPy_{},[\w\s|]*, " + SIGNATURE,
    "class": r"CPyType_{}_template_ = \{{[^;]*?\.tp_doc = " + SIGNATURE,
    "property": r"\(getter\){},\s+(?:NULL|\(setter\)\w+),\s+(NULL)",
}
PYTHON_BASES = {"Enum", "IntEnum", "NamedTuple", "StrEnum", "TypedDict"}
NATIVE_DECORATORS = {"dataclass", "final", "mypyc_attr", "trait"}


def build(setup):
    """Call setuptools' setup() with the native modules, and again without them if that fails."""
    pure = os.environ.get("BOWERS_PURE", "")
    if pure not in ("", "0", "1"):
        sys.exit(f"error: BOWERS_PURE must be 0, 1 or unset, not {pure!r}")
    if COMMANDS_WITHOUT_CODE.intersection(sys.argv):
        return setup()
    if pure != "1":
        try:
            return build_afresh(setup, compiled=True)
        except (Exception, SystemExit) as error:  # mypyc and setuptools both exit on an error.
            if pure == "0" or isinstance(error.__context__, KeyboardInterrupt):
                raise
            print(
                f"warning: compiling failed ({error!r}), so bowers is being installed as plain "
                "Python. It gives the same results, more slowly.",
                file=sys.stderr,
            )
    return build_afresh(setup, compiled=False)


def build_afresh(setup, *, compiled):
    """Build in a new folder: setuptools would pack whatever an earlier build left in its own."""
    if "editable_wheel" in sys.argv:  # This one leaves its native modules beside their source.
        for stale in [*SOURCE.rglob("*.so"), *SOURCE.rglob("*.pyd")]:
            stale.unlink()
    with tempfile.TemporaryDirectory(prefix="build-", dir=".") as absolute:
        folder = Path(absolute).name  # setuptools refuses absolute paths.
        extensions = native_extensions(folder) if compiled else []
        return setup(ext_modules=extensions, options={"build": {"build_base": folder}})


def marked_modules():
    """Return the path of each module that asks to be compiled, by the module's name."""
    return {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts): path
        for path in sorted(SOURCE.rglob("*.py"))
        if MARKER in path.read_text(encoding="utf-8").splitlines()
    }


def native_extensions(folder):
    """Write the marked modules into a folder as C, and return the extensions to make of it."""
    from mypyc.build import mypycify

    modules = marked_modules()
    config = Path(folder, "mypy.ini")
    config.write_text(MYPY_CONFIG, encoding="utf-8")
    extensions = mypycify(
        [f"--config-file={config}", *map(str, modules.values())],
        group_name="bowers._native",
        debug_level="0",
        target_dir=folder,
    )
    if sys.platform == "linux":  # This saves a jump in each call into the interpreter.
        extensions[0].extra_compile_args.append("-fno-plt")
    (c_file,) = (Path(name) for name in extensions[0].sources if "__native" in name)
    code = keep_docstrings(c_file.read_text(encoding="utf-8"), modules)
    c_file.write_text(code, encoding="utf-8")
    return extensions


def keep_docstrings(code, modules):
    """Write the docstrings that mypyc drops into its C code, so that help() works.

    Documented wrappers in plain Python would do too, but they slow every move.
    """
    from mypyc.namegen import NameGenerator

    c_names = NameGenerator([list(modules)], separate=False)
    for module, path in modules.items():
        for name, kind, node in definitions(ast.parse(path.read_bytes())):
            if not (doc := ast.get_docstring(node)):
                continue
            slot = re.search(SLOTS[kind].format(c_names.private_name(module, name)), code)
            if not slot:
                raise LookupError(
                    f"{path}:{node.lineno}: mypyc's output has no place for the docstring of the "
                    f"{kind} {node.name}"
                )
            if kind == "function" and node.returns:
                doc += return_line(node.returns, module, name)
            literal = '"' + "".join(f"\\{byte:03o}" for byte in doc.encode()) + '"'
            code = code[: slot.start(1)] + literal + code[slot.end(1) :]
    return code


def return_line(annotation, module, name):
    """Return the end of a docstring that tells Jedi, and so Jupyter, what a function returns.

    A compiled function has no annotations. Jedi reads a union only if it is in brackets, and
    finds a method's own class only by its full name.
    """
    kind = ast.unparse(annotation)
    if kind == "None":
        return ""
    if name.startswith(f"{kind}."):
        kind = f"{module}.{kind}"
    elif isinstance(annotation, ast.BinOp):
        kind = f"({kind})"
    return f"\n\n:rtype: {kind}"


def definitions(module):
    """Yield mypyc's name, the kind and the node of each definition that becomes C."""
    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, "function", node
        elif isinstance(node, ast.ClassDef) and is_native(node):
            yield node.name, "class", node
            for member in node.body:
                if not isinstance(member, ast.FunctionDef):
                    continue
                if "property" in names(member.decorator_list):
                    yield f"{node.name}_get_{member.name}", "property", member
                else:
                    yield f"{node.name}.{member.name}", "function", member


def is_native(node):
    """Tell whether mypyc makes a C type of a class, rather than an ordinary Python class."""
    return (
        PYTHON_BASES.isdisjoint(names(node.bases))
        and NATIVE_DECORATORS.issuperset(names(node.decorator_list))
        and not any("native_class=False" in ast.unparse(each) for each in node.decorator_list)
    )


def names(expressions):
    """Return the bare name of each base or decorator, without its module or its arguments."""
    return [ast.unparse(each).partition("(")[0].rpartition(".")[2] for each in expressions]
