import type { Command } from 'commander';
import type { AlignCorpusOptions, AlignedPair } from '../models/alignment/align-corpus.js';
import { addCommand, type CommonFlags } from './common.js';

const CHUNK_LENGTH = 2 ** 16;

const formatPair = ({ source, target, links }: AlignedPair): string =>
  source && target ? `${source.join(' ')}\t${target.join(' ')}\t${links}` : links;

function* chunksOf(pairs: Iterable<AlignedPair>, format: (pair: AlignedPair) => string): Generator<string> {
  let chunk = '';
  for (const pair of pairs) {
    chunk += `${format(pair)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export function addAlignCommands(program: Command): void {
  addCommand(
    program,
    'align',
    'link the words of parallel text, a line of Pharaoh links per pair',
    'align train --from de --to en --save de-en.aligner > train.align',
  )
    .argument('[corpus]', 'a file of pairs, or the stem of two files', '-')
    .option('--from <language>', 'source language')
    .option('--to <language>', 'target language')
    .option('--tokenized', 'the text is tokenised: split it at spaces only')
    .option('--tokens', 'print source tokens, target tokens and the links between them, separated by tabs')
    .option(
      '--symmetrize <method>',
      'how to join the two directions: posterior (default), grow-diag-final-and or intersection',
    )
    .option('--save <model>', 'save the model')
    .option('--model <model>', 'apply a saved model, without learning from this text')
    .option('--prior <model>', 'learn from this text on top of a saved model')
    .action(async (corpus: string, flags: AlignCorpusOptions & CommonFlags) => {
      const { alignCorpus } = await import('../models/alignment/align-corpus.js');
      const { writeOutput } = await import('../core/write.js');
      const { pairs } = await alignCorpus(corpus, flags);
      await writeOutput('-', chunksOf(pairs, flags.json ? JSON.stringify : formatPair));
    });
}
