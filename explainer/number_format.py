"""How numbers are written on screen. views/common/format.js does the same in the browser."""

from decimal import ROUND_HALF_UP, Context, Decimal


def fixed(value: float, places: int = 2) -> str:
    """With a true minus sign, and halves rounded up as people expect: 0.125 is 0.13."""
    if not abs(value) < 1e15:
        three_digits = float(Context(3, ROUND_HALF_UP).create_decimal(float(value)))
        return f"{three_digits:.3g}".replace("-", "−").replace("inf", "∞").replace("nan", "NaN")
    rounded = Decimal(float(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=100))
    return f"{abs(rounded) if rounded == 0 else rounded:f}".replace("-", "−")


def percent(share: float) -> str:
    """One decimal, but never 0.0% or 100.0% for something that is not."""
    text = fixed(100 * share, 1)
    if text == "0.0" and share > 0:
        return "<0.1%"
    if text == "100.0" and share < 1:
        return ">99.9%"
    return f"{text}%"
