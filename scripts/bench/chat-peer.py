"""Usage: chat-peer.py STORED COUNT < queries. Prints, for each query, the numbers of the best stored lines by BM25."""
import json
import sys

import bm25s


def tokens(text):
    return bm25s.tokenize(text.split("\n")[:-1], token_pattern=r"\w+", stopwords=None, show_progress=False)


retriever = bm25s.BM25()
with open(sys.argv[1], encoding="utf-8", newline="\n") as stored:
    retriever.index(tokens(stored.read()), show_progress=False)
found, _ = retriever.retrieve(tokens(sys.stdin.read()), k=int(sys.argv[2]), show_progress=False)
print(json.dumps(found.tolist()))
