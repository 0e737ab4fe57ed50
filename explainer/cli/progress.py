"""Progress in a terminal."""

from explainer.progress import Progress


def progress_lines() -> Progress:
    """Progress that prints a line at each new step and each tenth of the way.

    It prints to standard output, which leaves standard error to the one line of a failure.
    """
    shown: tuple[int, str] | None = None

    def show(fraction: float, doing: str) -> None:
        nonlocal shown
        if (step := (int(fraction * 10), doing)) != shown:
            shown = step
            print(f"{fraction:4.0%}  {doing}", flush=True)

    return show
