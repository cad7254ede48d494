export const builderQueries = {};
