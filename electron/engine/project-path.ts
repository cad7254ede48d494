export const isProjectPath = (path: string): boolean => /\.fitbench$/i.test(path);
