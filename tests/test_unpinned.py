import pytest

from tests.unpinned import without_upper_bound


@pytest.mark.parametrize(
    ("requirement", "expected"),
    [
        ("textual>=8.2.8,<8.3", "textual>=8.2.8"),
        ("one[extra] <= 2", "one[extra]"),
        ("two==1.2", "two>=1.2"),
        ("pyte", "pyte"),
        ("uvloop>=0.21,<1; python_version < '4'", "uvloop>=0.21; python_version < '4'"),
    ],
)
def test_only_the_upper_bound_is_taken_off(requirement, expected):
    assert without_upper_bound(requirement) == expected
