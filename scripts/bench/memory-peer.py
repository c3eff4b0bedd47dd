"""Usage: memory-peer.py STORED QUERIES LEAST. Prints RapidFuzz's CPU seconds, then each query's best match.

Each line holds word ids. They become characters, which is the input that RapidFuzz is fastest on."""
import sys, time

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

read = lambda path: ["".join(chr(int(word) + 1) for word in line.split()) for line in open(path)]
stored, queries, least = read(sys.argv[1]), read(sys.argv[2]), float(sys.argv[3])
started = time.process_time()
found = [process.extractOne(query, stored, scorer=Levenshtein.normalized_similarity, score_cutoff=least - 1e-6) for query in queries]
print(time.process_time() - started)
for best in found:
    print(best[1] if best else 0)
