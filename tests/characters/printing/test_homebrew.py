from ctypes.macholib.dyld import dyld_find

from characters.printing import homebrew


def test_the_search_that_python_makes_on_a_mac_finds_homebrews_libraries(tmp_path, monkeypatch):
    library = tmp_path / "libonly-in-homebrew.dylib"
    library.touch()
    monkeypatch.setattr(homebrew, "LIBRARIES", str(tmp_path))
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "")
    homebrew.add_to_library_search()
    assert dyld_find(library.name) == str(library)
