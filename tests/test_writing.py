from lvmbook.writing import free_path, write_new


def test_a_free_path_passes_over_every_file_that_is_there(tmp_path):
    for content in b"1", b"2", b"3":
        write_new(free_path(tmp_path / "take 9.30.wav"), content)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "take 9.30.wav": b"1",
        "take 9.30-2.wav": b"2",
        "take 9.30-3.wav": b"3",
    }
