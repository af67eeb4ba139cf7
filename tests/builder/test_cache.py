import os

from inlieu_builder import cache


def test_small_results_leave_a_large_one_alone_until_the_room_is_used_up(monkeypatch, tmp_path):
    monkeypatch.setenv("INLIEU_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "KEPT", 100)
    (tmp_path / "step").mkdir()

    def keep(inputs, size):
        path = cache.cache_path("step", inputs)
        path.write_bytes(bytes(size))
        os.utime(path, (inputs, inputs))
        return path

    large = keep(1, 80)
    small = [keep(inputs, 2) for inputs in range(2, 12)]
    assert large.exists()

    another = keep(12, 90)
    keep(13, 2)
    assert not large.exists()
    assert another.exists() and small[-1].exists() and not small[0].exists()
