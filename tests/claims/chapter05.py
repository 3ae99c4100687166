"""What chapter 5 says in words. This runs in its kernel, after its last cell."""

held_out = dict(zip(sizes, misfits["held-out frames"], strict=True))
assert missed == ["D5"] and held_out[40] - held_out[160] < 0.1 * (held_out[1] - held_out[40])
assert misfits["a piano"][-2] < held_out[5] and abs(held_out[160] - held_out[80]) < 0.02
assert np.isclose(D + L, constant)
