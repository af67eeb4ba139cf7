"""Bounded caches that belong to one object."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class _CachedMethod(Generic[P, R]):
    def __init__(self, method: Callable[Concatenate[Any, P], R], size: Callable[[Any], int]):
        self._method, self._size = method, size

    def __get__(self, instance: object, owner: type | None = None) -> Callable[P, R]:
        cache: Any = lru_cache(self._size(instance))(self._method.__get__(instance))
        setattr(instance, self._method.__name__, cache)  # later calls go straight to C
        return cache


def cached(size: int) -> Callable[[Callable[Concatenate[Any, P], R]], _CachedMethod[P, R]]:
    """Like `lru_cache` on a method, but with no state on the class, which would outlive bundles."""
    return lambda method: _CachedMethod(method, lambda _: size)


def unpacked(size: int) -> Callable[[Callable[Concatenate[Any, P], R]], _CachedMethod[P, R]]:
    """For what is read from the object's `bundle`, which may ask for smaller caches."""
    return lambda method: _CachedMethod(method, lambda owner: owner.bundle.cache_size(size))
