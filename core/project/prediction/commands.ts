export const predictionCommands = {};
