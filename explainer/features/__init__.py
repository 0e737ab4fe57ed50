"""Learned features: what a pretrained ResNet-18 finds in a picture, as inputs for the one-layer model."""

from explainer.features.extraction import (
    FEATURE_COUNT,
    GRID_SIDE,
    NETWORK_SIDE,
    feature_map,
    is_available,
    network_input,
    pool,
    run_network,
    warm_up,
)

__all__ = [
    "FEATURE_COUNT",
    "GRID_SIDE",
    "NETWORK_SIDE",
    "feature_map",
    "is_available",
    "network_input",
    "pool",
    "run_network",
    "warm_up",
]
