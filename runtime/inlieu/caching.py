"""A bounded cache that belongs to one object."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class _CachedMethod(Generic[P, R]):
    def __init__(self, method: Callable[Concatenate[Any, P], R], size: int) -> None:
        self._method, self._size = method, size

    def __get__(self, instance: object, owner: type | None = None) -> Callable[P, R]:
        cache: Any = lru_cache(self._size)(self._method.__get__(instance))
        setattr(instance, self._method.__name__, cache)  # later calls go straight to C
        return cache


def cached(size: int) -> Callable[[Callable[Concatenate[Any, P], R]], _CachedMethod[P, R]]:
    """Like `lru_cache` on a method, but with no state on the class, which would outlive bundles."""
    return lambda method: _CachedMethod(method, size)
