export const resultsQueries = {};
