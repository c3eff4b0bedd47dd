import { TOKENIZERS, type TokenizerName } from './rules.js';
import { Scanner } from './scanner.js';

const scanners = new Map<TokenizerName, Scanner>();

/** The shared scanner of a tokeniser. Its results last until its next scan. */
export function scannerFor(name: TokenizerName): Scanner {
  const scanner = scanners.get(name) ?? new Scanner(TOKENIZERS[name]);
  scanners.set(name, scanner);
  return scanner;
}
