import { sum, sumBy } from '../../core/numbers.js';
import type { SampledDocument } from './census.js';
import type { TaggerModel } from './model.js';

export interface MapPoint {
  id: string;
  genre: string;
  x: number;
  y: number;
}

/** Softer than the confidence, so that the documents of a genre spread out by what else they resemble. */
const SOFTENING = 0.55;

/** Orders genres so that those which documents waver between are neighbours. */
function ringOrder(pulls: number[][], genres: number): number[] {
  const affinity = (first: number, second: number): number => sumBy(pulls, (pull) => pull[first] * pull[second]);
  const ring = [0];
  const left = Array.from({ length: genres - 1 }, (_, index) => index + 1);
  while (left.length > 0) {
    const affinities = left.map((genre) => affinity(ring[ring.length - 1], genre));
    ring.push(...left.splice(affinities.indexOf(Math.max(...affinities)), 1));
  }
  return ring;
}

/**
 * Sets the genres on a circle and each document where their pulls on it balance (RadViz; Hoffman and others 1997).
 * Two genres make a line, so there the second axis only keeps documents apart.
 */
export function mapDocuments(sample: readonly SampledDocument[], { genres }: TaggerModel): MapPoint[] {
  const judged = sample.filter(({ confidence }) => confidence > 0);
  const pulls = judged.map(({ scores }) => {
    const softened = genres.map((genre) => scores[genre] ** SOFTENING);
    const total = sum(softened);
    return softened.map((pull) => pull / total);
  });
  const ring = ringOrder(pulls, genres.length);
  return judged.map(({ id, genre }, index) => {
    const point = { id, genre, x: 0, y: 0 };
    for (const [place, anchor] of ring.entries()) {
      point.x += pulls[index][anchor] * Math.cos((2 * Math.PI * place) / ring.length);
      point.y += pulls[index][anchor] * Math.sin((2 * Math.PI * place) / ring.length);
    }
    return genres.length === 2 ? { ...point, y: index / judged.length } : point;
  });
}
