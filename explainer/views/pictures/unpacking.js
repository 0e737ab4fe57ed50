// Python's data, with its files opened as arrays of numbers.

export async function unpack(data, earlier) {
  const { pixels } = data.picture;
  return {
    now: {},
    notices: [],
    modelNotices: [],
    layers: [],
    ...withParts(data),
    pixels: pixels === earlier?.picture.pixels ? earlier.pixels : await inflate(pixels),
    model: data.model && withWeights(data.model),
    sliding: data.sliding && unpackSliding(data.sliding),
  };
}

function unpackSliding(sliding) {
  const { sources, amounts } = sliding.mixture;
  return {
    ...withParts(sliding),
    filters: sliding.filters.map(withWeights),
    pixelModel: withWeights(sliding.pixelModel),
    mixture: { sources: new Int32Array(sources.bytes), amounts: new Int32Array(amounts.bytes) },
  };
}

const withParts = (data) => ({ ...data, has: (part) => data.parts.includes(part) });
const withWeights = (model) => ({ ...model, weights: new Float32Array(model.weights.bytes) });

async function inflate(file) {
  const inflated = new Blob([file.bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}
