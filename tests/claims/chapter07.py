"""What chapter 7 says in words. This runs in its kernel, after its last cell."""

every, same = np.vstack(list(groups.values())), np.vstack([groups["two women"], groups["two men"]])
assert np.allclose(every.mean(axis=0), [5, 7], atol=0.6)
assert 2.4 < groups["woman and man"][:, 1].mean() - same[:, 1].mean() < 3.7
assert (
    sweeps["seconds"][17] - sweeps["seconds"][5] < 1 < sweeps["seconds"][5] - sweeps["seconds"][1]
)
assert sweeps["n_urns"][15] > sweeps["n_urns"][100] - 0.1
assert max(sweeps["fft_size"], key=sweeps["fft_size"].get) in (2048, 4096)
assert abs(rows["half the mixture"][1]) < 0.3 and rows["half the mixture"][3] > 100
_, _, hard_sir, hard_sar = scores([frames.masked(m).to_sound() for m in (mask > 0.5, mask <= 0.5)])
assert hard_sir > rows["ours"][2] and hard_sar < rows["ours"][3]
