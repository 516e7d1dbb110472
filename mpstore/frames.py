"""Between pandas and the plain values that the rest of mpstore works with."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from mpstore.answers.columns import Columns
from mpstore.database.rows import Row


def plain(value: Any) -> Any:
    """A value out of a frame or an array, as Python's own. Every kind of missing value is None."""
    if isinstance(value, pd.Series):
        by_position = pd.api.types.is_integer_dtype(value.index) and value.index.name is None
        value = value.tolist() if by_position else value.to_dict()
    if isinstance(value, Mapping):
        return {plain(key): plain(one) for key, one in value.items()}
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value[()]
    if isinstance(
        value, list | Iterator | np.ndarray | pd.Index | pd.api.extensions.ExtensionArray
    ):
        return [plain(one) for one in value]
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.datetime64):
        return pd.Timestamp(value).date()
    value = value.item() if isinstance(value, np.generic) else value
    value = float(value) if isinstance(value, Decimal | Fraction) else value
    # A frame turns the label 1 into 1.0, which would be another label.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def frame_of(columns: Columns) -> pd.DataFrame:
    has_rows = any(columns.values())  # pandas would make each empty list a column of floats
    return _dated(pd.DataFrame(columns) if has_rows else pd.DataFrame(columns=list(columns)))


def frame_of_dicts(rows: list[Row]) -> pd.DataFrame:
    return _dated(pd.DataFrame(rows))


def _dated(frame: pd.DataFrame) -> pd.DataFrame:
    for name in frame.columns:
        if name in ("date", "until", "last_survey") or name.endswith("_date"):
            frame[name] = pd.to_datetime(frame[name])
    return frame
