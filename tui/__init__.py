"""The screens: a Textual app and a plain-text twin over the same pages. Knows nothing of SSH."""

__all__: list[str] = []
