"""What chapter 8 says in words. This runs in its kernel, after its last cell."""

plain, helped = history["handicap 0"], history["handicap 0.1"]
assert steps[np.argmax(plain)] in (5, 10) and plain[-1] < max(plain) - 2 < helped[-1] - 1
assert 0.5 < np.max(np.subtract(denoised["voice known"], denoised["voice unknown"])) < 1.5
assert denoised["voice unknown"][0] < 4 and 1.5 < gains[2] - gains[0] < 2.6
assert (
    rows["at 1/10"][1] > rows["not clipped"][1] - 1.7
    and rows["at 1/10"][2] < rows["not clipped"][2] - 4
)
assert 0 < sdr["the woman unknown"][2] < sdr["all three known"][2]
