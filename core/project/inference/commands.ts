export const inferenceCommands = {};
