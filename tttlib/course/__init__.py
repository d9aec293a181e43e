"""The notebooks as files: reading, building, copying, opening and handing them out."""

__all__: list[str] = []
