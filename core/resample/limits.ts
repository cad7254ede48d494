export const MOST_REPEATS = 100;
