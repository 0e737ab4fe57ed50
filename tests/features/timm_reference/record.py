"""Record timm's own answers for test_features.py. With a Python that has timm: record.py WEIGHTS_FILE"""

import sys
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image
from safetensors.numpy import save_file
from torchvision import transforms

network = timm.create_model("resnet18.a1_in1k", checkpoint_path=sys.argv[1]).eval()
settings = timm.data.resolve_model_data_config(network)
prepare = transforms.Compose(
    [
        transforms.Resize(224, transforms.InterpolationMode.BICUBIC),
        transforms.ToTensor(),
        transforms.Normalize(settings["mean"], settings["std"]),
    ]
)

# Three 30×30 mosaics, enlarged to 300×300: noise, rings, and a dark bar on white.
rows, columns = np.mgrid[:30, :30]
rings = 127.5 + 127.5 * np.sin(np.hypot(rows - 9, columns - 19)[..., None] * [0.5, 0.9, 1.3])
bar = np.where(((abs(rows - 16) < 9) & (abs(columns - 8) < 3))[..., None], [90, 40, 10], 255)
mosaics = np.stack([np.random.default_rng(0).integers(0, 256, (30, 30, 3)), rings, bar]).astype(np.uint8)

with torch.no_grad():
    batch = torch.stack([prepare(Image.fromarray(m.repeat(10, axis=0).repeat(10, axis=1))) for m in mosaics])
    maps = network.forward_features(batch)
    pooled = network.forward_head(maps, pre_logits=True)

save_file(
    {
        "mosaics": mosaics,
        "pooled": pooled.numpy(),
        "every_eighth_channel": maps.permute(0, 2, 3, 1)[..., ::8].contiguous().numpy(),
    },
    Path(__file__).with_name("features.safetensors"),
    {"made_with": f"timm {timm.__version__}, torch {torch.__version__}"},
)
