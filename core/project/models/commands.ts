export const modelCommands = {};
