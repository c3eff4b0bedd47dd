import { formatShare } from '../core/display.js';
import { signed } from '../core/numbers.js';
import { formatScore, SIGNIFICANCE_LEVEL, type TextTable } from '../quality/scoring/score-tables.js';
import type { ExperimentScores } from './compare.js';
import type { ExperimentResult, ExperimentSystem } from './experiment.js';

/** A test set, one of its genres, or the mean: with the scores of each system. */
export interface ScoreGroup {
  name: string;
  scores: ExperimentScores[];
}

/** A table with its heading on a page. */
export interface ResultTable extends TextTable {
  title: string;
  note: string;
}

/** The figures as text, for the terminal and the page alike. */
export interface ExperimentTables {
  groups: ScoreGroup[];
  bleu: TextTable;
  details: ResultTable;
  testSets: ResultTable;
  /** Absent when nothing was tested. */
  legend?: string;
}

function groupsOf({ systems }: ExperimentResult): ScoreGroup[] {
  const { sets } = systems[0];
  const group = (name: string, pick: (system: ExperimentSystem) => ExperimentScores): ScoreGroup => ({
    name,
    scores: systems.map(pick),
  });
  const ofSets = sets.flatMap(({ name, genres = [] }, set) => [
    ...(genres.length > 1 ? genres : []).map((genre, at) =>
      group(sets.length > 1 ? `${name}/${genre.name}` : genre.name, (system) => (system.sets[set].genres ?? [])[at]),
    ),
    group(name, (system) => system.sets[set]),
  ]);
  return sets.length > 1 ? [...ofSets, group('Mean', ({ mean }) => mean)] : ofSets;
}

const isSignificant = ({ p = 1 }: ExperimentScores): boolean => p < SIGNIFICANCE_LEVEL;

export function experimentTables(result: ExperimentResult): ExperimentTables {
  const { systems, baseline, testSets } = result;
  const groups = groupsOf(result);
  const base = systems.findIndex(({ name }) => name === baseline);
  const starred = (scores: ExperimentScores): string =>
    `${formatScore('bleu', scores.bleu).padStart(5)}${isSignificant(scores) ? '*' : ' '}`;
  const details = groups.flatMap(({ name, scores }) =>
    scores.map((own, at) => [
      name,
      systems[at].name,
      formatScore('bleu', own.bleu),
      at === base ? '' : signed(own.bleu - scores[base].bleu),
      own.p?.toFixed(3) ?? '',
      formatScore('chrf', own.chrf),
      formatScore('nist', own.nist),
      own.lengthRatio.toFixed(3),
      own.consistency === null ? '' : formatShare(own.consistency),
    ]),
  );
  return {
    groups,
    bleu: {
      header: ['BLEU', ...groups.map(({ name }) => name)],
      rows: systems.map(({ name }, at) => [name, ...groups.map(({ scores }) => starred(scores[at]))]),
    },
    details: {
      title: 'All measures',
      note: 'Consistency is the share of the phrases repeated within a document that keep one translation.',
      header: ['Set', 'Method', 'BLEU', 'Gain', 'p', 'chrF', 'NIST', 'Length ratio', 'Consistency'],
      rows: details,
    },
    testSets: {
      title: 'Test sets',
      note: 'Lines that a system has seen before raise its scores.',
      header: ['Set', 'Lines', 'Also in training', 'Also in dev'],
      rows: testSets.map((set) => [set.name, ...[set.lines, set.linesInTraining, set.linesInDev].map(String)]),
    },
    legend: systems.every(({ mean }) => mean.p === undefined)
      ? undefined
      : `* differs from ${baseline} at p < ${SIGNIFICANCE_LEVEL}, by paired bootstrap resampling of the lines`,
  };
}
