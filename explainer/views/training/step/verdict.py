"""What a step did, or is about to do, in plain sentences."""

from dataclasses import dataclass

from explainer.decision import binary_winner
from explainer.models.step import Step
from explainer.number_format import percent

SMALL_ERROR = 0.1


@dataclass(frozen=True)
class Verdict:
    tone: str
    headline: str
    detail: str


def verdict(step: Step, true_class: int, share_after: float | None, turned_wrong: int) -> Verdict:
    """`share_after` is None until the step has been taken. `turned_wrong` counts other pictures."""
    share = step.shares.item()
    is_blank = not step.before.weights.any()
    copy = "copy" if true_class == 1 else "negative"
    if share_after is None:
        if is_blank:
            detail = "Every weight is 0, so horse and human get 50% each. Take a step."
            return Verdict("tied", "= No idea yet.", detail)
        tone, judgement = _judged(step, true_class)
        amount = "almost nothing" if abs(step.errors.item()) < SMALL_ERROR else f"a {copy} of the picture"
        return Verdict(
            tone, f"{_sign(tone)} It is {judgement}.", f"So a step will add {amount} to the weights."
        )

    moved = "rose" if true_class == 1 else "fell"
    old, new = percent(share), percent(share_after)
    change = (
        f"share of human is still {new}." if old == new else f"share of human {moved} from {old} to {new}."
    )
    if is_blank:
        reason = "Matching them gives a high" if true_class == 1 else "Being their opposite gives a low"
        detail = f"{reason} logit, so its {change}"
        return Verdict("tied", f"The weights are now a {copy} of the picture.", detail)
    tone, judgement = _judged(step, true_class)
    if abs(step.errors.item()) < SMALL_ERROR:
        outcome = "almost nothing changed"
    else:
        outcome = f"a {'strong' if tone == 'wrong' else 'weak'} {copy} was added"
    detail = f"Its {change}"
    if turned_wrong:
        others = "1 other" if turned_wrong == 1 else f"{turned_wrong} others"
        detail += f" But {others} turned wrong, so keep going."
    return Verdict(tone, f"{_sign(tone)} It was {judgement}, so {outcome}.", detail)


def _judged(step: Step, true_class: int) -> tuple[str, str]:
    error = abs(step.errors.item())
    if binary_winner(step.logits.item()) == true_class:
        return "right", "confidently right" if error < SMALL_ERROR else "right but unsure"
    return "wrong", "confidently wrong" if error > 1 - SMALL_ERROR else "wrong"


def _sign(tone: str) -> str:
    return "✓" if tone == "right" else "✕"
