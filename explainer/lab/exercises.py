"""The lab's exercises, by the names of the functions that the student writes."""

from explainer.errors import InputError
from explainer.lab import judging, learning
from explainer.lab.checking import Function

EXERCISES = {
    "softmax": judging.SOFTMAX,
    "one_hot": judging.ONE_HOT,
    "accuracy": judging.ACCURACY,
    "losses": judging.LOSSES,
    "human_shares": learning.HUMAN_SHARES,
    "step": learning.STEP,
    "train": learning.TRAIN,
    "prepare": learning.PREPARE,
}


def check(function: Function) -> None:
    """Say that one of the lab's functions is right, or raise NotYet with what is wrong."""
    name = getattr(function, "__name__", None)
    if name == "objax_loss":  # importing JAX takes seconds, and the other exercises do without it
        from explainer.lab.in_objax import OBJAX_LOSS as exercise
    elif name in EXERCISES:
        exercise = EXERCISES[name]
    else:
        raise InputError(
            "Give check the function itself, under its name in the lab: check(softmax), "
            "not check(softmax(…)). "
            f"It knows {', '.join(EXERCISES)} and objax_loss."
        )
    exercise.check(function)
    print(f"✓ {name} is right. {exercise.praise}")
