"""What chapter 4 says in words. This runs in its kernel, after its last cell."""

assert 0.5 < shape[frames.frequencies < 1130].sum() < 0.75
assert np.isclose(abs(fourier([3, 4, -3, -4])[1]), 10)
