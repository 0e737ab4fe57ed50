"""A visitor's state, held between reruns."""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Held(Generic[T]):
    """A handle on one immutable value in the current visitor's session."""

    key: str
    default: T

    @property
    def value(self) -> T:
        return st.session_state.get(f"held.{self.key}", self.default)

    def set(self, value: T) -> None:
        st.session_state[f"held.{self.key}"] = value

    def update(self, **fields: Any) -> None:
        """Change some fields of a held dataclass."""
        self.set(replace(self.value, **fields))  # type: ignore[type-var]

    def bind(self, field: str) -> dict[str, Any]:
        """Arguments that make a Streamlit widget show and change one field: `st.toggle(..., **bind)`."""
        key = f"{self.key}.{field}"
        value = getattr(self.value, field)
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        return {"key": key, "on_change": lambda: self.update(**{field: st.session_state[key]})}


presenting = Held("presenting", False)
