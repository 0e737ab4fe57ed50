"""The files with which a browser finds learned features: a copy of the network, and a program to run it."""

import sys
from pathlib import Path

from explainer import features
from explainer.downloads import network
from explainer.errors import InputError
from explainer.jax_support import require_jax
from explainer.paths import ASSETS, PACKAGE
from explainer.progress import Progress
from explainer.site import runtime
from explainer.site.cache import Cache
from explainer.site.packing import Files, gzipped

ONNX_RUNTIME = runtime.Package(
    "onnxruntime-web@1.31.1",
    "onnxruntime-web-1.31.1.tgz",
    "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
    ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"),
)
_DEFINED_IN = ("features/resnet.py", "features/onnx_copy.py", "site/network.py")
_CHANGES = b"""resnet18.bin is a changed copy of the network below: it has no classifier, its batch
normalisation is folded into its convolutions, and its weights have 16 bits.

"""


def network_files(packages: Path, cache: Cache, progress: Progress) -> Files:
    """Empty if they cannot be had. The rest of the site works without them."""
    definition = [(PACKAGE / path).read_bytes() for path in _DEFINED_IN]
    try:
        files = cache.files(
            "network", [network.SHA256.encode(), *definition], lambda: _made(packages, progress)
        )
    except InputError as error:
        print(f"This site will have no learned features. {error}", file=sys.stderr)
        return {}
    return files | {
        "resnet18.LICENSE": _CHANGES + (ASSETS / "models" / "resnet18-LICENSE.txt").read_bytes(),
        "onnx-runtime.LICENSE": Path(__file__).with_name("onnx-runtime-licence.txt").read_bytes(),
    }


def _made(packages: Path, progress: Progress) -> Files:
    require_jax("Copying the network for browsers", "Build the site on another computer.")
    from explainer.features.onnx_copy import onnx_copy

    network.download(progress)
    progress(0.0, f"Fetching {ONNX_RUNTIME.requirement}")
    runtime.fetched(ONNX_RUNTIME, packages)
    script, program = runtime.npm_files(ONNX_RUNTIME, packages).values()
    progress(0.5, "Copying the network for browsers")
    graph, weights = onnx_copy(features.layers())
    return {
        "runtime.js": script,
        "runtime.bin": gzipped(program),
        "resnet18-graph.bin": gzipped(graph),
        "resnet18.bin": gzipped(weights),
    }
