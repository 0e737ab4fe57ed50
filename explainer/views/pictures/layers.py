"""From a filter to a feature: the deeper the layer, the more of the picture one place sees."""

from explainer.features import NETWORK_SIDE, network_input
from explainer.features.depths import DEPTHS, TEST_SKETCH, Depth, stored_maps
from explainer.number_format import fixed
from explainer.pictures.encoding import encode
from explainer.views.common.files import File
from explainer.views.common.page import Data
from explainer.views.pictures.names import Place
from explainer.views.pictures.photo import built_in_file, read_picture

_SKETCH = Place("sketches", "test", TEST_SKETCH)


def show_layers() -> Data:
    return built_in_file(str(_SKETCH)).read(_layers_of)


def _layers_of(content: bytes) -> Data:
    picture = network_input(read_picture(content))
    glows, feature = stored_maps()
    return {
        "picture": File(encode(picture), "image/png"),
        "title": _SKETCH.title,
        "depths": [
            {"glow": File.of_array(glow), **_describe(depth)}
            for depth, glow in zip(DEPTHS, glows, strict=True)
        ],
        "feature": f"feature {DEPTHS[-1].channel} = {fixed(feature, 3)}",
    }


def _describe(depth: Depth) -> Data:
    rows, columns = depth.window
    width, height = columns.stop - columns.start, rows.stop - rows.start
    return {
        "layer": depth.layer,
        "mapCount": depth.map_count,
        "filterShape": depth.filter_shape,
        "dot": [(at + 0.5) * NETWORK_SIDE / depth.map_side for at in reversed(depth.place)],
        "box": [columns.start, rows.start, width, height],
        "sees": _size_in_words(width, height, depth.sight),
    }


def _size_in_words(width: int, height: int, sight: int) -> str:
    if width == height == sight:
        return f"{width}×{height} pixels"
    return "the whole picture" if width == height == NETWORK_SIDE else "most of the picture"
