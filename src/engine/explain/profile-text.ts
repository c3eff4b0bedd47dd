import type { SignalName } from '../../genre/signals/signals.js';
import type { DocumentProfile } from './profile.js';

export const SIGNAL_LABELS: Record<SignalName, string> = {
  exclamation: '!',
  question: '?',
  repeatedPunctuation: '!!',
  emoticon: ':-)',
  number: '123',
  firstPerson: 'I/we',
  secondPerson: 'you',
};

export const describeTopic = ({ share, words }: DocumentProfile['topics'][number]): string =>
  `${Math.round(100 * share)}% ${words.join(' ')}`;
