/** The genre-revealing features of van der Wees, Bisazza and Monz (2015), in the order of the table `signals`. */
export const SIGNAL_NAMES = [
  'exclamation',
  'question',
  'repeatedPunctuation',
  'emoticon',
  'number',
  'firstPerson',
  'secondPerson',
] as const;

export type SignalName = (typeof SIGNAL_NAMES)[number];
