"""Names what PyInstaller cannot see: lazy imports, native modules, data and plug-ins."""

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

datas = collect_data_files("bowers")
hiddenimports = collect_submodules("bowers", lambda name: "._pyinstaller" not in name)
for group in ("bowers.rulesets", "bowers.house_rules"):
    metadata, modules = collect_entry_point(group)
    datas += metadata
    hiddenimports += modules
