"""Models and kernels in JAX, each as a function and its arguments. The weights are random."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax, nn

Model = tuple[Callable[..., Any], tuple[Any, ...]]

_HEAD = 64
_IMAGES = ("NHWC", "HWIO", "NHWC")


def _floats(*shape: int, scale: float = 0.25) -> Any:
    return np.random.default_rng(shape).standard_normal(shape, np.float32) * np.float32(scale)


def _integers(limit: int, *shape: int) -> Any:
    return np.random.default_rng(shape).integers(limit, size=shape, dtype=np.int32)


def _decoder_weights(depth: int, width: int, words: int) -> dict[str, Any]:
    """No two layers have the same hidden size, or their text would repeat more than is usual."""

    def layer(hidden: int) -> dict[str, Any]:
        shapes = dict.fromkeys(["query", "key", "value", "out"], (width, width))
        shapes |= {"gate": (width, hidden), "up": (width, hidden), "down": (hidden, width)}
        weights = {name: _floats(*shape, scale=0.03) for name, shape in shapes.items()}
        return weights | {"gains": 1 + _floats(2, width)}

    layers = [layer(2 * width + 16 * i) for i in range(depth)]
    return {"words": _floats(words, width), "layers": layers}


def _normed(x: Any, gain: Any) -> Any:
    return gain * x * lax.rsqrt(jnp.square(x).mean(-1, keepdims=True) + 1e-6)


def _rotated(x: Any, places: Any) -> Any:
    angles = places[:, None, None] * 1e-4 ** jnp.linspace(0, 1, _HEAD // 2)
    cos, sin, (a, b) = jnp.cos(angles), jnp.sin(angles), jnp.split(x, 2, -1)
    return jnp.concatenate([a * cos - b * sin, a * sin + b * cos], -1).astype(x.dtype)


def _layer(w: dict[str, Any], x: Any, places: Any, cache: Any = None) -> tuple[Any, Any]:
    """Rotary attention and a gated MLP, on one sequence. The cache holds keys and values."""
    h = _normed(x, w["gains"][0])
    q, k, v = ((h @ w[name]).reshape(len(x), -1, _HEAD) for name in ("query", "key", "value"))
    q, k = _rotated(q, places), _rotated(k, places)
    if cache is not None:
        k, v = cache = cache[0].at[places[0]].set(k[0]), cache[1].at[places[0]].set(v[0])
    seen = jnp.arange(len(k)) <= places[:, None]
    weights = nn.softmax(jnp.einsum("thd,shd->hts", q, k) * _HEAD**-0.5, where=seen)
    x += jnp.einsum("hts,shd->thd", weights, v).reshape(x.shape) @ w["out"]
    h = _normed(x, w["gains"][1])
    return x + (nn.silu(h @ w["gate"]) * (h @ w["up"])) @ w["down"], cache


def _logits(weights: dict[str, Any], tokens: Any) -> Any:
    x = weights["words"][tokens]
    for each in weights["layers"]:
        x, _ = _layer(each, x, jnp.arange(len(tokens)))
    return x @ weights["words"].T / 16


def training_step(depth: int = 4, width: int = 256) -> Model:
    """Gradient descent with momentum on a decoder."""

    def loss(weights: Any, tokens: Any) -> Any:
        chances = nn.log_softmax(_logits(weights, tokens[:-1]))
        return -jnp.take_along_axis(chances, tokens[1:, None], 1).mean()

    def step(weights: Any, velocity: Any, tokens: Any) -> Any:
        velocity = jax.tree.map(lambda v, g: 0.9 * v + g, velocity, jax.grad(loss)(weights, tokens))
        return jax.tree.map(lambda w, v: w - 0.01 * v, weights, velocity), velocity

    weights = _decoder_weights(depth, width, 4096)
    return step, (weights, weights, _integers(4096, 257))


def _decoding() -> Model:
    def decode(weights: Any, tokens: Any) -> Any:
        def turn(caches: Any, place: Any) -> tuple[Any, Any]:
            x, later = weights["words"][tokens[place]][None], []
            for each, cache in zip(weights["layers"], caches, strict=True):
                x, cache = _layer(each, x, place[None], cache)
                later.append(cache)
            return later, (x @ weights["words"].T)[0]

        empty = jnp.zeros((512, 8, _HEAD))
        return lax.scan(turn, [(empty, empty)] * len(weights["layers"]), jnp.arange(16))[1]

    return decode, (_decoder_weights(6, 512, 16384), _integers(16384, 16))


def _image_gradient() -> Model:
    def loss(filters: Any, x: Any) -> Any:
        for each in filters:
            x = nn.relu(lax.conv_general_dilated(x, each, (1, 1), "SAME", None, None, _IMAGES))
            x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
        return jnp.square(x).mean()

    filters = [_floats(3, 3, a, b, scale=0.05) for a, b in ((3, 32), (32, 64), (64, 128))]
    return jax.grad(loss), (filters, _floats(8, 96, 96, 3))


def _recurrent_gradient() -> Model:
    def loss(w: Any, inputs: Any) -> Any:
        def turn(h: Any, x: Any) -> tuple[Any, None]:
            update, reset = jnp.split(nn.sigmoid(jnp.hstack([x, h]) @ w[:, :512]), 2, 1)
            return h + update * (jnp.tanh(jnp.hstack([x, reset * h]) @ w[:, 512:]) - h), None

        return lax.scan(turn, jnp.zeros((32, 256)), inputs)[0].sum()

    return jax.grad(loss), (_floats(512, 768, scale=0.04), _floats(64, 32, 256))


def _momentum(weights: Any, gradient: Any, velocity: Any) -> tuple[Any, Any]:
    velocity = 0.9 * velocity + gradient
    return weights - 0.1 * velocity / (1 + abs(velocity)), velocity


def _logistic_map(start: Any) -> Any:
    return lax.fori_loop(0, 200_000, lambda _, x: 2.5 * x * (1 - x), start)


def _byte_product(a: Any, b: Any) -> Any:
    return jnp.dot(a.astype(jnp.int8), b.astype(jnp.int8), preferred_element_type=jnp.int32)


def models() -> dict[str, Model]:
    square, heads, scores = _floats(2048, 2048), _floats(12, 512, 64), _floats(64, 32000)
    return {
        "decoder, training step": training_step(),
        "decoder, 16 tokens with a cache": _decoding(),
        "convolutional net, gradient": _image_gradient(),
        "recurrent net, gradient": _recurrent_gradient(),
        "optimizer step": (_momentum, (square, square.T.copy(), -square)),
        "GELU": (nn.gelu, (square,)),
        "normalized softmax": (lambda x: nn.softmax(nn.standardize(x)), (square,)),
        "MLP": (
            lambda x, v, w: nn.gelu(x @ v) @ w,
            (_floats(256, 768), _floats(768, 3072), _floats(3072, 768, scale=0.02)),
        ),
        "attention": (lambda q, k, v: nn.softmax(q @ k.mT / 8) @ v, (heads, -heads, heads)),
        "sort": (jnp.argsort, (_floats(16, 32000),)),
        "top 40": (lambda x: lax.top_k(x, 40), (scores,)),
        "running sum": (lambda x: x.cumsum(1), (scores,)),
        "sum by segment": (
            lambda x, ids: jax.ops.segment_sum(x, ids, 4096),
            (_floats(65536, 64), _integers(4096, 65536)),
        ),
        "product of bytes": (_byte_product, (_integers(99, 256, 768), _integers(99, 768, 768))),
        "transposed convolution": (
            lambda x, w: lax.conv_transpose(x, w, (2, 2), "VALID"),
            (_floats(4, 28, 28, 96), _floats(3, 3, 96, 48)),
        ),
        "scalar loop": (_logistic_map, (np.float32(0.3),)),
    }
