"""Compare two methods in a table of scores."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ...arguments import one_of
from . import failures

SCORES = ["snri", "sdr", "sir", "sar"]


def compare(table: pd.DataFrame, method: str, baseline: str) -> pd.DataFrame:
    """For each score, the mean gain of `method` over `baseline`, and a 95% interval for it.

    It uses the mixtures that both methods scored, and warns if either failed on some.

    Rows that share a speaker are not independent. So the interval comes from the jackknife: leave
    out every mixture that has one speaker in it, for each speaker in turn, and see how far the mean
    moves. It speaks of other speakers like these, and not of other noises.
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError("Give one table that holds both methods: pd.concat([first, second]).")
    indexed = table.set_index(["method", "speaker", "other"])[SCORES]
    labels = list(table["method"].unique())
    for name, label in ("method", method), ("baseline", baseline):
        one_of(label, name, labels)
    ours, theirs = indexed.loc[method], indexed.loc[baseline]
    if ours.index.has_duplicates or theirs.index.has_duplicates:
        raise ValueError("A method has two rows for one mixture. Give each run a label of its own.")
    shared = ours.index.intersection(theirs.index)
    scored = shared.intersection(ours.dropna().index).intersection(theirs.dropna().index)
    gains = ours.loc[scored] - theirs.loc[scored]
    speaker, other = (gains.index.get_level_values(level) for level in ("speaker", "other"))
    n = speaker.nunique()
    if n < 3:
        raise ValueError(f"An interval needs three speakers or more, but both methods scored {n}.")
    if len(scored) < len(shared):
        failures.warn(
            f"This compares only the {len(scored)} of {len(shared)} rows that both {method!r} and "
            f"{baseline!r} scored. Mend the failed pairs, which may be the hardest."
        )
    without = pd.DataFrame([gains[(speaker != s) & (other != s)].mean() for s in speaker.unique()])
    reach = stdtrit(n - 1, 0.975) * np.sqrt((n - 1) * without.var(ddof=0))
    mean = gains.mean()
    return pd.DataFrame({"gain": mean, "low": mean - reach, "high": mean + reach})
