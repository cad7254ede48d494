export const predictQueries = {};
