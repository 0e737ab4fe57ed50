"""Play goes by the clock, so on a busy machine it could end before a test has pressed Pause."""


def hold_clock(page):
    page.evaluate("() => { window.heldTime = performance.now(); performance.now = () => heldTime; }")


def pass_seconds(page, seconds):
    page.evaluate("seconds => { heldTime += 1000 * seconds; }", seconds)
