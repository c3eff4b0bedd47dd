/** Control characters in a user's text would break a table or steer the terminal. */
export const printable = (text: string): string => text.replace(/[\t\n\r]/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');

export const formatShare = (share: number): string => `${(100 * share).toFixed(1)}%`;
