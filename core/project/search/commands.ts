export const searchCommands = {};
