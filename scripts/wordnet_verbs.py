"""Write WordNet's multiword verbs as a dictionary: wordnet_verbs.py /usr/share/wordnet OUT.tsv"""

import re
import sys
from pathlib import Path

PARTICLE = re.compile(
    "about|along|apart|around|aside|away|back|down|forth|forward|in|off|on|out|over|round|through"
    "|together|up"
)
PREPOSITION = re.compile("across|after|against|at|by|for|from|into|of|onto|to|upon|with")


def category(words):
    """WordNet has no categories, so the entry's shape decides."""
    if len(words) == 2 and PARTICLE.fullmatch(words[1]):
        return "VPC.full"
    if all(PARTICLE.fullmatch(word) or PREPOSITION.fullmatch(word) for word in words[1:]):
        return "IAV"
    return "VID"


def main(folder, output):
    lines = Path(folder, "index.verb").read_text().splitlines()
    # The licence heads the file, and must head every copy.
    notice = [f"# {' '.join(line.split()[1:])}".rstrip() for line in lines if line[0] == " "]
    verbs = [line.split()[0].split("_") for line in lines if line[0] != " "]
    rows = [f"{' '.join(words)}\t{category(words)}" for words in verbs if len(words) > 1]
    title = "# The multiword verbs of WordNet 3.0, with categories assigned by rule."
    Path(output).write_text("\n".join([title, "#", *notice, *rows, ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
