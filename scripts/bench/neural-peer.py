"""Usage: neural-peer.py MODEL FOLDER, to convert a T5 model; then MODEL FOLDER BEAM, to translate English lines to German."""
import sys

import ctranslate2
import sentencepiece

model, folder, *beam = sys.argv[1:]
if not beam:
    ctranslate2.converters.TransformersConverter(model, copy_files=["spiece.model"]).convert(folder, quantization="int8")
    sys.exit()
pieces = sentencepiece.SentencePieceProcessor(model_file=f"{folder}/spiece.model")
translator = ctranslate2.Translator(folder, compute_type="int8", intra_threads=1)
sources = [pieces.encode(f"translate English to German: {line.strip()}", out_type=str) + ["</s>"] for line in sys.stdin]
for result in translator.translate_batch(sources, beam_size=int(beam[0]), max_batch_size=32):
    print(pieces.decode(result.hypotheses[0]))
