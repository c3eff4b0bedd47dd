export const T = (name: string, value: number): number => Number(process.env[name] ?? value);
