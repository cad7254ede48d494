export const validationCommands = {};
