"""Re-ranks a Moses n-best list with sacreBLEU, and prints the index chosen for each sentence.

Each candidate's n-grams are extracted as a reference only once, which is the quickest use of the public interface.
Usage: rerank-peer.py bleu|chrf NBEST
"""
import itertools
import logging
import sys

from sacrebleu.metrics import BLEU, CHRF

logging.disable(logging.WARNING)
metric, path = sys.argv[1:]


def scorer_against(text):
    return BLEU(effective_order=True, references=[[text]]) if metric == "bleu" else CHRF(references=[[text]])


with open(path, encoding="utf-8", newline="\n") as lines:
    for _, rows in itertools.groupby((line.split("|||") for line in lines), key=lambda fields: int(fields[0])):
        texts = [fields[1].strip().replace("@@ ", "") for fields in rows]
        scorers = [scorer_against(text) for text in texts]
        sums = [
            sum(scorer.corpus_score([text], None).score for other, scorer in enumerate(scorers) if other != own)
            for own, text in enumerate(texts)
        ]
        print(next(own for own, total in enumerate(sums) if total > max(sums) - 1e-9))
