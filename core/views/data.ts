export const dataQueries = {};
