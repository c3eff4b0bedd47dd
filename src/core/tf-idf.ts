/** Sublinear term frequency. */
export const tf = (count: number): number => 1 + Math.log(count);

/** Inverse document frequency of a term that `holders` of the documents have. Callers add their own smoothing. */
export const idf = (holders: number, documents: number): number => Math.log(documents / holders);
