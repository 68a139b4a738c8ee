import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.formats.documents import read_documents
from spacy_vmwe.formats.subtitles import Time, time_of

SRT = """\
1
00:00:01,000 --> 00:00:02,500
{\\an8}<i>She finally
gave</i>

2
00:00:03,000 --> 00:00:04,000 X1:1 X2:2
<font color="red">up.</font>

3
01:00:05,000 --> 01:00:06,000
- Salt &amp; pepper?
- Only 2.
"""
VTT = """\
WEBVTT - a film

STYLE
::cue { color: red }

00:01.000 --> 00:02.500 align:start
<v Ann><c.loud>She finally</c>
gave...

NOTE by the translator

the second cue
00:03.000 --> 00:04.000
...up.

01:00:05.000 --> 01:00:06.000
>> Salt &amp; pepper? Only 2.
"""


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_text(text, "utf-8")
        return list(read_documents(tmp_path / name, **options))

    return read


@pytest.mark.parametrize(
    ("name", "text", "lines"), [("a.srt", SRT, [2, 11]), ("a.vtt", VTT, [6, 16])]
)
def test_sentences_are_joined_and_keep_their_times(read, name, text, lines):
    first, second = read(name, text)
    assert (first.text, second.text) == ("She finally gave up.", "Salt & pepper? Only 2.")
    assert [first.line, second.line] == lines
    assert time_of(first.cues, 12, 16) == Time(1, 2.5)
    assert time_of(first.cues, 12, 19) == Time(1, 4)
    assert time_of(first.cues, 17, 19) == Time(3, 4)
    assert time_of(second.cues, 0, 4).clock == "01:00:05.000"


def test_a_long_pause_ends_a_passage(read):
    assert len(read("a.srt", SRT.replace("up.", "up"))) == 2


def test_rolling_captions_are_read_once(read):
    cues = [
        " \nshe<00:00:01.500><c> gave</c>",
        "she gave\n ",
        "she gave\nup<00:00:03.500><c> now</c>",
    ]
    text = "".join(f"\n\n00:0{i}.000 --> 00:0{i + 1}.000\n{cue}" for i, cue in enumerate(cues))
    assert [document.text for document in read("a.vtt", f"WEBVTT{text}")] == ["she gave up now"]


def test_broken_times_are_located_or_skipped(read):
    text, skipped = SRT.replace("01:00:05,000", "5"), []
    with pytest.raises(InputError, match=r"a\.srt:11: expected times"):
        read("a.srt", text)
    assert len(read("a.srt", text, on_error=skipped.append)) == len(skipped) == 1


def test_a_file_without_cues(read):
    assert read("a.vtt", "WEBVTT\n") == read("a.srt", "") == []
    with pytest.raises(InputError, match="no subtitles"):
        read("a.srt", "She gave up.")
