"""Write what Pictures shows of the network's inside. `make weights` runs this.

That is four of its first filters, one map from each depth, and for each last feature the patches that
excite it most.
"""

import numpy as np

from explainer import features
from explainer.features import depths, resnet
from explainer.features.favourites import favourites_file, find_favourites
from explainer.features.filters import CHANNELS, FILTERS_FILE
from explainer.pictures.sets import picture_set

if __name__ == "__main__":
    layers = features.layers()
    kernel, bias = map(np.asarray, layers["conv1"])
    np.savez(
        FILTERS_FILE,
        weights=np.stack([kernel[..., channel] for channel in CHANNELS]),
        biases=bias[list(CHANNELS)],
        mean=resnet.IMAGENET_MEAN,
        spread=resnet.IMAGENET_SPREAD,
    )
    sketch = features.network_input(picture_set("sketches").test.picture(depths.TEST_SKETCH))
    depths.save_maps([np.asarray(maps[0]) for maps in resnet.maps_on_the_way(layers, sketch[np.newaxis])])
    for name in ("sketches", "real"):
        pictures = picture_set(name).train
        maps = (features.feature_map(pictures.picture(index)) for index in range(len(pictures)))
        np.save(favourites_file(name), find_favourites(maps))
        print(favourites_file(name))
