"""Markdown tables, printed a row at a time."""


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def percents(*shares):
    return [f"{100 * share:.1f}" for share in shares]


def with_interval(f, low, high):
    f, low, high = percents(f, low, high)
    return [f"**{f}**", f"{low}–{high}"]
