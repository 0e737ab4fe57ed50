"""Steps of gradient descent as Objax takes them, to compare the project's own NumPy step with."""

from types import SimpleNamespace

import jax
import jax.numpy as jnp
import numpy as np
import objax


def objax_steps(weights, bias, batches, rate):
    """For each (inputs, true classes): the logits, shares, errors and loss, and the weights that change."""
    layer = objax.nn.Linear(*np.shape(weights))
    layer.w.assign(jnp.array(weights, float))
    layer.b.assign(jnp.array(bias, float))
    optimizer, units = objax.optimizer.SGD(layer.vars()), len(bias)

    def of_each_class(logits):
        return jnp.pad(logits, ((0, 0), (1, 0))) if units == 1 else logits

    def loss(logits, true_classes):
        return objax.functional.loss.cross_entropy_logits_sparse(of_each_class(logits), true_classes).mean()

    gradients_and_loss = objax.GradValues(lambda x, y: loss(layer(x), y), layer.vars())

    @objax.Jit
    @objax.Function.with_vars(layer.vars() + optimizer.vars())
    def step(inputs, true_classes):
        logits = layer(inputs)
        gradients, (mean_loss,) = gradients_and_loss(inputs, true_classes)
        optimizer(rate, gradients)
        errors = -len(inputs) * jax.grad(loss)(logits, true_classes)
        return logits, jax.nn.softmax(of_each_class(logits))[:, -units:], errors, mean_loss

    for batch in batches:
        before = np.array(layer.w.value)
        logits, shares, errors, mean_loss = step(*map(np.asarray, batch))
        yield SimpleNamespace(
            logits=np.array(logits),
            shares=np.array(shares),
            errors=np.array(errors),
            loss=float(mean_loss),
            before=before,
            weights=np.array(layer.w.value),
            bias=np.array(layer.b.value),
        )
