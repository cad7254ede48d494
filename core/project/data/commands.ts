export const dataCommands = {};
