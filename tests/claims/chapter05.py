"""What chapter 5 says in words. This runs in its kernel, after its last cell."""

held_out = dict(zip(sizes, misfits["held-out frames"], strict=True))
assert missed == ["D5"] and held_out[40] - held_out[160] < 0.1 * (held_out[1] - held_out[40])
assert misfits["a piano"][-2] < held_out[5] and abs(held_out[160] - held_out[80]) < 0.02
assert np.isclose(D + L, constant)


def owner(hz, seconds):
    """The name of the urn that takes most of this spot of the fugue."""
    row, frame = np.abs(piano.frequencies - hz).argmin(), np.searchsorted(piano.times, seconds)
    return names[np.argmax(notes.bases[row] * notes.weights[:, frame])]


assert [owner(294, seconds) for seconds in (0.6, 7.6, 9.2, 12.2)] == ["D4", "D4", "F3", "D4"]
assert names.count("C5") == 2 and "?" not in names
hammer = draws[names.index("Eb4")]
onsets = np.searchsorted(piano.times, [note.start for note in recordings.fugue_notes()])
assert (np.maximum(hammer[onsets], hammer[onsets - 1]) > 3 * np.median(hammer)).all()
assert owner(587, 15.1) == "D4" and owner(440, 16.2) == "C5"
assert {keys[k] for k in np.argsort(match.max(axis=1))[:5]} == {"D5", "D4", "Eb4", "C5", "A4"}
another = plca.fit(piano.magnitudes, 17, seed=3).weights * piano.magnitudes.sum(axis=0)
likeness = np.corrcoef(roll, another)[:17, 17:]
assert (likeness.max(axis=0) < 0.5).sum() == 1 and len(set(likeness.argmax(axis=0))) < 17
