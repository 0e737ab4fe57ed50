"""Write what Pictures shows of the network's inside. `make weights` runs this.

That is four of its first filters, and for each last feature the patches that excite it most.
"""

import numpy as np
from safetensors.numpy import load_file

from explainer import features
from explainer.downloads.network import weights_path
from explainer.features import resnet
from explainer.features.favourites import favourites_file, find_favourites
from explainer.features.filters import CHANNELS, FILTERS_FILE
from explainer.pictures.sets import picture_set

if __name__ == "__main__":
    kernel, bias = map(np.asarray, resnet.layers_from(load_file(weights_path()))["conv1"])
    np.savez(
        FILTERS_FILE,
        weights=np.stack([kernel[..., channel] for channel in CHANNELS]),
        biases=bias[list(CHANNELS)],
        mean=resnet.IMAGENET_MEAN,
        spread=resnet.IMAGENET_SPREAD,
    )
    for name in ("sketches", "real"):
        pictures = picture_set(name).train
        maps = (features.feature_map(pictures.picture(index)) for index in range(len(pictures)))
        np.save(favourites_file(name), find_favourites(maps))
        print(favourites_file(name))
