import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type EngineData, readLines, unpackEngineData, writeLines } from './engine-data.js';
import { type Cost, measure, type Redirects, totalCost } from './harness.js';

const VARIABLES = ['MOSES_BIN', 'MOSES_SCRIPTS', 'FAST_ALIGN_BIN', 'KENLM_BIN'];
const TUNING_ROUNDS = 6;
export const USUAL_POP_LIMIT = 400;
const POP_LIMITS = [25, 100, USUAL_POP_LIMIT, 1000];
export const THREAD_COUNTS = [2, 8];
const LONGEST_SENTENCE = 80;

export interface MosesTraining {
  prepare: Cost;
  align: Cost;
  tables: Cost;
  languageModel: Cost;
}

export interface MosesDecoding {
  /** With the tables filtered to the test sets beforehand, which is not counted. */
  oneLine: Cost;
  /** Each cost includes loading. `output` is a file of detokenised translations. */
  curve: { popLimit: number; cost: Cost; output: string }[];
  /** At the usual pop limit, by number of threads. */
  threaded: Map<number, Cost>;
  /** The tokenised test text, its first line, and the tuned configuration with the language model as an ARPA file. */
  files: { source: string; line: string; config: string };
}

export interface MosesRun {
  peer: MosesPeer;
  training: MosesTraining;
  tuning: Cost;
  decoding: MosesDecoding;
  /** The training text as the peer tokenised it. */
  tokens: { pairs: string; english: string };
}

/** The Moses pipeline, on one thread but for the decoding in tuning. Its steps are to be run in order: train, tune, decode. */
export class MosesPeer {
  constructor(
    private readonly scratch: string,
    private readonly data: EngineData,
  ) {}

  file(name: string): string {
    return join(this.scratch, `moses.${name}`);
  }

  private run(variable: string, program: string, args: (string | number)[], redirects?: Redirects): Cost {
    const command = [join(process.env[variable] as string, program), ...args.map(String)];
    // Idle OpenMP threads spin, which would count against the peer.
    return measure(this.scratch, ['env', 'OMP_NUM_THREADS=1', ...command], redirects);
  }

  private script(name: string, args: (string | number)[], redirects?: Redirects): Cost {
    return this.run('MOSES_SCRIPTS', name, args, redirects);
  }

  private tokenize(set: keyof EngineData): Cost {
    const cased = this.file('cased');
    const steps = ['de', 'en'].flatMap((language) => [
      this.script('tokenizer/tokenizer.perl', ['-l', language], {
        stdin: `${this.data[set]}.${language}`,
        stdout: cased,
      }),
      this.script('tokenizer/lowercase.perl', [], { stdin: cased, stdout: this.file(`${set}.${language}`) }),
    ]);
    return totalCost(steps);
  }

  private align(): Cost {
    const [corpus, forward, reverse] = ['pairs', 'forward', 'reverse'].map((name) => this.file(name));
    const english = readLines(this.file('clean.en'));
    writeLines(
      corpus,
      readLines(this.file('clean.de')).map((line, index) => `${line} ||| ${english[index]}`),
    );
    const flags = ['-i', corpus, '-d', '-o', '-v'];
    return totalCost([
      this.run('FAST_ALIGN_BIN', 'fast_align', flags, { stdout: forward }),
      this.run('FAST_ALIGN_BIN', 'fast_align', [...flags, '-r'], { stdout: reverse }),
      this.run('FAST_ALIGN_BIN', 'atools', ['-i', forward, '-j', reverse, '-c', 'grow-diag-final-and'], {
        stdout: this.file('aligned.grow-diag-final-and'),
      }),
    ]);
  }

  train(): MosesTraining {
    const [arpa, binary, clean] = ['arpa', 'lm', 'clean'].map((name) => this.file(name));
    const prepare = totalCost([
      this.tokenize('train'),
      this.script('training/clean-corpus-n.perl', [this.file('train'), 'de', 'en', clean, 1, LONGEST_SENTENCE]),
    ]);
    const align = this.align();
    const languageModel = totalCost([
      this.run('KENLM_BIN', 'lmplz', ['-o', 5, '-S', '1G', '-T', this.scratch, '--discount_fallback'], {
        stdin: this.file('train.en'),
        stdout: arpa,
      }),
      this.run('KENLM_BIN', 'build_binary', [arpa, binary]),
    ]);
    mkdirSync(join(this.file('root'), 'model'), { recursive: true });
    const tables = this.script('training/train-model.perl', [
      ...['-first-step', 4, '-root-dir', this.file('root'), '-corpus', clean, '-f', 'de', '-e', 'en', '-cores', 1],
      ...['-alignment-file', this.file('aligned'), '-alignment', 'grow-diag-final-and', '-lm', `0:5:${binary}:8`],
      ...['-reordering', 'wbe-msd-bidirectional-fe', '-max-phrase-length', 7, '-sort-buffer-size', '1G'],
    ]);
    return { prepare, align, tables, languageModel };
  }

  /** Prepares a set and keeps the table rows that it can use. Returns the configuration for it. */
  private filterFor(set: 'dev' | 'test'): string {
    this.tokenize(set);
    const folder = this.file(`${set}-tables`);
    const trained = join(this.file('root'), 'model', 'moses.ini');
    this.script('training/filter-model-given-input.pl', [folder, trained, this.file(`${set}.de`)]);
    return join(folder, 'moses.ini');
  }

  private decoder(
    config: string,
    popLimit: number,
    threads: number,
    more: (string | number)[],
    redirects: Redirects,
  ): Cost {
    const search = ['-search-algorithm', 1, '-cube-pruning-pop-limit', popLimit, '-threads', threads];
    return this.run('MOSES_BIN', 'moses2', ['-f', config, ...search, ...more], redirects);
  }

  /** Batch MIRA on the 100-best lists of all rounds so far. Filtering the tables is not counted. */
  tune(): Cost {
    const config = this.filterFor('dev');
    const [lists, initial, learnt] = ['nbest', 'initial', 'learnt'].map((name) => this.file(name));
    const gathered: string[] = [];
    const costs: Cost[] = [];
    for (let round = 1; round <= TUNING_ROUNDS; round++) {
      const [features, scores] = [this.file(`features${round}`), this.file(`scores${round}`)];
      const files = ['--ffile', features, '--scfile', scores];
      gathered.push(...files);
      costs.push(
        this.decoder(config, USUAL_POP_LIMIT, 2, ['-n-best-list', lists, 100, 'distinct'], {
          stdin: this.file('dev.de'),
        }),
        this.run('MOSES_BIN', 'extractor', ['--sctype', 'BLEU', ...files, '-r', this.file('dev.en'), '-n', lists]),
      );
      const names = readLines(lists)[0].split('|||')[2].match(/\S+=/g) as string[];
      const weights = readWeights(config);
      writeLines(initial, [names.flatMap((name) => weights.get(name)).join(' ')]);
      costs.push(this.run('MOSES_BIN', 'kbmira', ['--dense-init', initial, ...gathered, '-r', 1, '-o', learnt]));
      const values = readLines(learnt).map((line) => Number(line.split(' ')[1]));
      const total = values.reduce((sum, value) => sum + Math.abs(value), 0);
      const scaled = values.map((value) => value / total);
      for (const name of names) weights.set(name, scaled.splice(0, weights.get(name)?.length));
      writeWeights(config, weights);
    }
    return totalCost(costs);
  }

  detokenize(tokens: string, output: string): string {
    this.script('tokenizer/detokenizer.perl', ['-l', 'en'], { stdin: tokens, stdout: output });
    return output;
  }

  decode(): MosesDecoding {
    const config = this.filterFor('test');
    writeWeights(config, readWeights(join(this.file('dev-tables'), 'moses.ini')));
    const [source, tokens] = [this.file('test.de'), this.file('tokens')];
    const line = writeLines(this.file('line'), readLines(source).slice(0, 1));
    const oneLine = this.decoder(config, USUAL_POP_LIMIT, 1, [], { stdin: line });
    const curve = POP_LIMITS.map((popLimit) => {
      const cost = this.decoder(config, popLimit, 1, [], { stdin: source, stdout: tokens });
      return { popLimit, cost, output: this.detokenize(tokens, this.file(`output${popLimit}`)) };
    });
    const threaded = new Map(
      THREAD_COUNTS.map((threads) => [threads, this.decoder(config, USUAL_POP_LIMIT, threads, [], { stdin: source })]),
    );
    const portable = writeLines(
      this.file('ini'),
      readLines(config).map((row) => row.replace(this.file('lm'), this.file('arpa'))),
    );
    return { oneLine, curve, threaded, files: { source, line, config: portable } };
  }
}

/** Undefined unless every peer that the pipeline needs is named. */
export function runMoses(scratch: string): MosesRun | undefined {
  if (!VARIABLES.every((name) => process.env[name])) return undefined;
  const moses = new MosesPeer(scratch, unpackEngineData(scratch));
  const tokens = { pairs: moses.file('pairs'), english: moses.file('train.en') };
  return { peer: moses, training: moses.train(), tuning: moses.tune(), decoding: moses.decode(), tokens };
}

const WEIGHT_SECTION = '[weight]\n';

/** The keys end in `=`, as they do in the file. */
function readWeights(config: string): Map<string, number[]> {
  const rows = readFileSync(config, 'utf8').split(WEIGHT_SECTION)[1].split('\n');
  const fields = rows.filter((row) => /^\w+=/.test(row)).map((row) => row.trim().split(/\s+/));
  return new Map(fields.map(([name, ...values]) => [name, values.map(Number)]));
}

function writeWeights(config: string, weights: Map<string, number[]>): void {
  const rows = [...weights].map(([name, values]) => `${name} ${values.join(' ')}\n`);
  writeFileSync(config, readFileSync(config, 'utf8').split(WEIGHT_SECTION)[0] + WEIGHT_SECTION + rows.join(''));
}
