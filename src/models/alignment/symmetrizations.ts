/** Ways to join the two directions of an alignment. The first is the default. */
export const SYMMETRIZATIONS = ['posterior', 'grow-diag-final-and', 'intersection'] as const;
export type Symmetrization = (typeof SYMMETRIZATIONS)[number];
