"""Makes skills with the sizes and the vocabulary that a census of public repositories found."""

import io
import itertools
import math
import random
import tarfile
from collections.abc import Iterator
from pathlib import Path

STOP_WORDS = "the to and a of for in with is use or when that on it as from if not each"
COMMON = STOP_WORDS.split()
SYLLABLES = [start + vowel for start in [*"bcdfghlmnprstv", "pr", "st", "tr"] for vowel in "aeiou"]
ENDINGS = ["", "", "", "s", "ing", "ed", "er", "tion"]
VOCABULARY = 60_000
SENTENCES = 60_000
# A median of 6.4 KB and a 99th percentile of 58 KB.
MEDIAN_SIZE, SIZE_SPREAD = 6400, math.log(58 / 6.4) / 2.326


class Author:
    """Words follow Zipf's law, and each skill also has a few words of its own."""

    def __init__(self, seed: int = 7420) -> None:
        self.random = random.Random(seed)
        self.words = COMMON + [self.coin() for _ in range(VOCABULARY)]
        self.weights = list(itertools.accumulate(1 / (rank + 3) for rank in range(len(self.words))))
        self.sentences = [self.phrase(12).capitalize() + "." for _ in range(SENTENCES)]

    def coin(self) -> str:
        syllables = self.random.choices(SYLLABLES, k=self.random.randint(2, 3))
        return "".join(syllables) + self.random.choice(ENDINGS)

    def phrase(self, length: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=length))

    def query(self) -> str:
        """Two or three words, each as likely as it is in a text."""
        words = (word for word in self.phrase(40).split() if word not in COMMON)
        return " ".join(itertools.islice(words, self.random.randint(2, 3)))

    def skill(self, name: str, size: int | None = None) -> bytes:
        size = size or min(
            300_000, int(self.random.lognormvariate(math.log(MEDIAN_SIZE), SIZE_SPREAD))
        )
        text = f"---\nname: {name}\ndescription: Use for {self.phrase(30)}.\n---\n"
        while len(text) < size:
            prose = " ".join(self.random.choices(self.sentences, k=8))
            text += (
                f"\n## {self.phrase(3)}\n\n{prose}\n\n```sh\n{self.coin()} --{self.coin()}\n```\n"
            )
        return text[: max(size, 600)].encode()

    def skills(
        self, prefix: str, count: int, size: int | None = None
    ) -> Iterator[tuple[str, bytes]]:
        for number in range(count):
            name = f"{prefix}-{number}"
            yield name, self.skill(name, size)

    def archive(self, path: Path, prefix: str, count: int, size: int | None = None) -> Path:
        """A tar of `count` skills, named `prefix-0` and so on."""
        with tarfile.open(path, "w", format=tarfile.USTAR_FORMAT) as tar:
            for name, text in self.skills(prefix, count, size):
                member = tarfile.TarInfo(f"{name}/SKILL.md")
                member.size = len(text)
                tar.addfile(member, io.BytesIO(text))
        return path
