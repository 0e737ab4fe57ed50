"""The lab's last exercise. A loss in Objax must be right in its gradient too, since that is what trains."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from objax.functional.loss import cross_entropy_logits_sparse, sigmoid_cross_entropy_logits

from explainer.lab.checking import Exercise, Function, NotYet
from explainer.models.objax_training import mean_cross_entropy


def _loss_and_gradient(function: Function, logits: Any, true_classes: Any) -> Any:
    loss = function(jnp.asarray(logits), jnp.asarray(true_classes))
    if loss is None:
        return None
    try:
        return loss, jax.grad(lambda z: jnp.sum(function(z, jnp.asarray(true_classes))))(jnp.asarray(logits))
    except (jax.errors.TracerArrayConversionError, jax.errors.ConcretizationTypeError):
        raise NotYet(
            f"✕ {function.__name__} is not right yet. It uses NumPy or float(), through which JAX cannot "
            "follow a gradient. Write jnp in place of np, and use none of your earlier functions."
        ) from None


def _pairs(z: Any) -> Any:
    return jnp.concatenate([jnp.zeros_like(z), z], axis=1)


OBJAX_LOSS = Exercise(
    mean_cross_entropy,
    cases=[
        {"logits": np.array([[1.3], [-0.4], [2.5]]), "true_classes": np.array([1, 1, 0])},
        {"logits": np.zeros((2, 1)), "true_classes": np.array([1, 0])},
    ],
    mistakes={
        "That is a loss for each picture. Objax needs one number to lower: take the mean.": [
            lambda z, y: cross_entropy_logits_sparse(_pairs(z), y)
        ],
        "You took the sum, so more pictures would make a longer step. Take the mean.": [
            lambda z, y: mean_cross_entropy(z, y) * len(y)
        ],
        "Your pairs are [z, 0], which gives the logit to horse. Class 1 is human, so use [0, z].": [
            lambda z, y: mean_cross_entropy(-z, y)
        ],
        "You gave Objax shares, but a function with “logits” in its name applies softmax itself.": [
            lambda z, y: cross_entropy_logits_sparse(jax.nn.softmax(_pairs(z)), y).mean(),
            lambda z, y: mean_cross_entropy(jax.nn.sigmoid(z), y),
        ],
        "A softmax of one logit is always 100%, so there is nothing to learn. Put a 0 before each logit.": [
            lambda z, y: cross_entropy_logits_sparse(z, y).mean()
        ],
        "Logits of shape (n, 1) against classes of shape (n,) pair every picture with every class. "
        "Make the pairs [0, z], and use cross_entropy_logits_sparse.": [
            lambda z, y: sigmoid_cross_entropy_logits(*jnp.broadcast_arrays(z, y)).mean()
        ],
        "The loss is right, but Objax's sigmoid_cross_entropy_logits has a wrong gradient at a logit of "
        "exactly 0, which is where our training starts. "
        "Use cross_entropy_logits_sparse on the pairs [0, z].": [
            lambda z, y: sigmoid_cross_entropy_logits(z[:, 0], y).mean()
        ],
    },
    praise="So is the gradient that JAX finds from it.",
    hint="Make the pairs [0, z], pass them to cross_entropy_logits_sparse, and take the mean.",
    returns=("the loss", "its gradient"),
    call=_loss_and_gradient,
)
