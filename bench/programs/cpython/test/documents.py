"""Broad library code: copies, pickles, tokenises and parses markup."""
import copy
import html.parser
import io
import pickle
import sys
import tokenize


class Outline(html.parser.HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags = []

    def handle_starttag(self, tag, attrs):
        self.tags.append({"tag": tag, "attributes": dict(attrs), "at": self.getpos()})


for turn in range(int(sys.argv[1])):
    outline = Outline()
    outline.feed(
        "".join(f'<p id="p{i}" class="c{i % 7}">A &amp; <b>{turn}</b></p>\n' for i in range(100))
    )
    tags = pickle._loads(pickle._dumps(copy.deepcopy(outline.tags)))
    print(
        len(tags), sum(1 for _ in tokenize.generate_tokens(io.StringIO(repr(tags[:70])).readline))
    )
