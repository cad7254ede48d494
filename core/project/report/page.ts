// Apart from the schema, so that the window can list them without loading the engine.
export const PAPERS = ['A4', 'Letter'] as const;
export type Paper = (typeof PAPERS)[number];
export const TABLE_STYLES = ['Plain', 'APA'] as const;
export type TableStyle = (typeof TABLE_STYLES)[number];
