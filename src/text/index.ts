export { detokenize } from './detokenize.js';
export { tokenize } from './tokenize.js';
