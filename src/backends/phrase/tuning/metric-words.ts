import { Vocabulary } from '../../../core/vocabulary.js';
import { tokenizerFor } from '../../../quality/metrics/tokenizers/choice.js';
import type { TokenizerName } from '../../../quality/metrics/tokenizers/rules.js';
import { scannerFor } from '../../../quality/metrics/tokenizers/tokenize.js';
import { detokenize } from '../../../text/detokenize.js';
import type { Preparation } from '../../../text/prepare.js';

/** The BLEU tokeniser that suits a system's output. */
export function metricTokenizer({ language, tokenized }: Preparation): TokenizerName {
  return tokenized ? 'none' : tokenizerFor(language);
}

/** A decoder token as BLEU sees it once the line is detokenised. */
export interface MetricToken {
  ids: number[];
  /** It runs into the word before or after it, as a hyphen or a clitic does. */
  joinsLeft: boolean;
  joinsRight: boolean;
}

/** Gives lower-cased BLEU tokens for decoder output without detokenising each of a million candidates. */
export class MetricWords {
  private readonly vocabulary: Vocabulary = new Vocabulary();
  private readonly known: Map<string, MetricToken> = new Map();

  constructor(private readonly target: Preparation) {}

  /** Apostrophes count as one, since they are styled after decoding. */
  ofText(text: string): number[] {
    return scannerFor(metricTokenizer(this.target))
      .tokens(this.target.tokenized ? text.toLowerCase() : text.toLowerCase().replace(/(?<=\p{L})’(?=\p{L})/gu, "'"))
      .map((token) => this.vocabulary.add(token));
  }

  ofToken(token: string): MetricToken {
    const known = this.known.get(token) ?? this.probe(token);
    this.known.set(token, known);
    return known;
  }

  /** Appends a token to `ids`, after the token `before`. */
  append(ids: number[], before: MetricToken | undefined, token: MetricToken): void {
    let next = 0;
    if (ids.length > 0 && token.ids.length > 0 && (token.joinsLeft || before?.joinsRight)) {
      const joined = this.vocabulary.wordOf(ids.pop() as number) + this.vocabulary.wordOf(token.ids[next++]);
      ids.push(this.vocabulary.add(joined));
    }
    while (next < token.ids.length) ids.push(token.ids[next++]);
  }

  private probe(token: string): MetricToken {
    const { language, tokenized } = this.target;
    if (tokenized || /^\p{L}+$/u.test(token)) return { ids: this.ofText(token), joinsLeft: false, joinsRight: false };
    const framed = detokenize(['a', token, 'a'], language);
    const ids = this.ofText(framed.slice(1, -1));
    const [plain] = this.ofText('a');
    const inFrame = this.ofText(framed);
    return { ids, joinsLeft: inFrame[0] !== plain, joinsRight: inFrame.at(-1) !== plain };
  }
}
