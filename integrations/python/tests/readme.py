"""The README's examples. As a program, this prints them as one module, for mypy."""

import re
import textwrap
from pathlib import Path

TEXT = (Path(__file__).parents[1] / "README.md").read_text()
# Each with the heading above it.
EXAMPLES = [
    (re.findall(r"^#+ (.*)", TEXT[: block.start()], re.MULTILINE)[-1], block[1])
    for block in re.finditer(r"^```python\n(.*?)^```", TEXT, re.DOTALL | re.MULTILINE)
]

if __name__ == "__main__":
    print("from typing import Any")
    for number, (_, code) in enumerate(EXAMPLES):
        print(f"async def example_{number}(model: Any) -> None:\n{textwrap.indent(code, '    ')}")
