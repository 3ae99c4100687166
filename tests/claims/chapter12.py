"""What chapter 12 says in words. This runs in its kernel, after its last cell."""

assert np.max(list(scores.values())) < 4 and metrics.bss_eval([up, down], parts).sdr.min() > 15
assert (
    min(accuracy(score, first), accuracy(by_hand, 2)) > 0.93 > 0.8 > accuracy(piano.magnitudes, 0)
)
for k in range(2, 6):
    row = first + round(36 * np.log2(k))
    assert pattern[row - 1 : row + 2].max() > 3 * np.median(pattern)
matches = np.correlate(piano.magnitudes[:, 23], comb, "valid")[1::3]
assert np.allclose(sorted(piano.pitches[3::3][np.argsort(matches)[-3:]]), [50, 62, 74])
backwards = patterns.fit(S[:, ::-1], 2, width=24, bases=model.bases, fix_bases=True)
assert abs(backwards.log_likelihood - model.log_likelihood) / S.sum() < 0.1
for shape in shapes:
    likeness = [correlate2d(b, shape).max() / np.linalg.norm(b) for b in fits["sparsity 0.2"].bases]
    assert max(likeness) > 0.9 * np.linalg.norm(shape)
