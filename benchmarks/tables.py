"""Work out the full tables that chapters 10 to 12 show, and print their means."""

import argparse

from common import timed

from lvmbook import experiments
from lvmbook.tasks.experiments.results import FOLDER, STORED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(STORED)}; by default, all")
    parser.add_argument("--write", action="store_true", help="store them for the chapters")
    options = parser.parse_args()
    for name in options.names or STORED:
        experiment, methods = STORED[name]
        seconds, table = timed(getattr(experiments, experiment), methods)
        print(f"\n{name}: {seconds:.0f} s")
        print(table.groupby("method", sort=False)[experiments.SCORES].mean().round(2))
        if options.write:
            table.round(3).to_csv(FOLDER / f"{name}.csv", index=False)


if __name__ == "__main__":
    main()
