import type { Command } from 'commander';
import type {
  BuildLanguageModelOptions,
  MixLanguageModelsOptions,
  ScoreLanguageModelOptions,
} from '../models/language/commands.js';
import {
  addCommand,
  type CommonFlags,
  formatTable,
  number,
  numberList,
  print,
  printJson,
  refuseSharedOutput,
} from './common.js';

const OUT_HELP = 'the ARPA file to write (.gz zips it), or a binary .glm file that loads at once';

function addTextOptions(command: Command): Command {
  return command
    .option('--tokenized', 'the text is tokenised: split it at spaces and tabs only')
    .option('--lang <tag>', 'language whose rules tokenise raw text (default: en)');
}

function addModelOptions(command: Command): Command {
  return addTextOptions(command).option('--arpa-encoding <label>', 'encoding of ARPA input (default: utf-8)');
}

const describeNgrams = (ngrams: number[]): string =>
  ngrams.map((count, index) => `${count} ${index + 1}-grams`).join(', ');

function addBuild(lm: Command): void {
  const example = 'lm build news.en --order 5 --out news.arpa.gz';
  addTextOptions(addCommand(lm, 'build', 'estimate a modified Kneser-Ney model', example))
    .argument('[file]', 'text with one sentence per line', '-')
    .option('--order <n>', 'longest n-gram (default: 5)', number)
    .requiredOption('--out <file>', OUT_HELP)
    .action(async (file: string, flags: BuildLanguageModelOptions & CommonFlags) => {
      refuseSharedOutput(flags);
      const { buildLanguageModel } = await import('../models/language/commands.js');
      const built = await buildLanguageModel(file, flags);
      if (flags.json) printJson(built);
      else flags.reporter.note(`${built.sentences} sentences, ${built.words} words: ${describeNgrams(built.ngrams)}`);
    });
}

function addScore(lm: Command): void {
  addModelOptions(addCommand(lm, 'score', 'measure the perplexity of a text', 'lm score news.arpa.gz dev.en'))
    .argument('<model>', 'an ARPA or .glm file')
    .argument('[file]', 'text with one sentence per line', '-')
    .option('--lines', 'print the log10 probability of each line instead')
    .action(
      async (model: string, file: string, flags: ScoreLanguageModelOptions & CommonFlags & { lines?: boolean }) => {
        const { scoreWithLanguageModel } = await import('../models/language/commands.js');
        const scores = await scoreWithLanguageModel(model, file, flags);
        const { perplexity, perplexityWithoutOov, oov, tokens, lines } = scores;
        if (flags.json) printJson(scores);
        else if (flags.lines) print(lines.map((line) => line.toFixed(6)).join('\n'));
        else {
          const row = [perplexity.toFixed(2), perplexityWithoutOov.toFixed(2), String(oov), String(tokens)];
          print(formatTable(['Perplexity', 'Without unknown words', 'Unknown words', 'Tokens'], [row]));
        }
      },
    );
}

function addMix(lm: Command): void {
  const example = 'lm mix news.arpa parliament.arpa --dev dev.en --out mixed.arpa';
  addModelOptions(addCommand(lm, 'mix', 'interpolate models into one', example))
    .argument('<models...>', 'ARPA or .glm files, of any orders and vocabularies')
    .option('--dev <file>', 'text whose perplexity the weights minimise')
    .option('--weights <list>', 'fixed weights instead, such as 0.7,0.3', numberList)
    .requiredOption('--out <file>', OUT_HELP)
    .option('--report <file>', 'write an HTML page with the weights and, for two models, the perplexity curve')
    .action(async (models: string[], flags: MixLanguageModelsOptions & CommonFlags) => {
      refuseSharedOutput(flags);
      const { mixLanguageModels } = await import('../models/language/commands.js');
      const mixed = await mixLanguageModels(models, flags);
      if (flags.json) return printJson(mixed);
      const show = flags.out === '-' ? flags.reporter.note : print;
      show(
        formatTable(
          ['Model', 'Weight'],
          models.map((model, index) => [model, mixed.weights[index].toFixed(4)]),
        ),
      );
      if (mixed.perplexity !== undefined) show(`\nPerplexity without unknown words: ${mixed.perplexity.toFixed(2)}`);
      flags.reporter.note(describeNgrams(mixed.ngrams));
    });
}

export function addLanguageModelCommands(program: Command): void {
  const lm = program.command('lm').description('build, score and mix n-gram language models');
  addBuild(lm);
  addScore(lm);
  addMix(lm);
}
