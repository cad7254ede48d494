export const validateQueries = {};
