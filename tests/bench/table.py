"""The results, as a Markdown table with a target in each row."""

from collections.abc import Callable

Unit = Callable[[float], str]


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def mib(size: float) -> str:
    return f"{size / 2**20:.1f} MiB"


class Table:
    def __init__(self) -> None:
        self.misses = 0
        print("| Work | asp-mcp-inspector | Beside | Ratio | Target | Result |\n|---|---|---|---|---|---|")

    def row(self, *cells: str, holds: bool) -> None:
        self.misses += not holds
        print("|", " | ".join(cells), "| pass |" if holds else "| MISS |", flush=True)

    def less(self, work: str, unit: Unit, ours: float, peer: str, theirs: float, times: float) -> None:
        """The peer must take at least `times` as much."""
        ratio = f"{theirs / ours:.2f}× less"
        target = f"{times}× less" if times > 1 else "no more"
        self.row(work, unit(ours), f"{peer} {unit(theirs)}", ratio, target, holds=ours * times <= theirs)

    def within(self, work: str, unit: Unit, ours: float, base: str, other: float, times: float) -> None:
        """We may take at most `times` as much as the base."""
        ratio = f"{ours / other:.2f}×"
        self.row(work, unit(ours), f"{base} {unit(other)}", ratio, f"≤ {times}×", holds=ours <= other * times)

    def under(self, work: str, unit: Unit, ours: float, limit: float) -> None:
        self.row(work, unit(ours), "", "", f"< {unit(limit)}", holds=ours < limit)
