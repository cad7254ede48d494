import { sentenceText } from '../../core/blocks/block';
import { tableBlocks } from '../../core/report/tables';

export const rowsOf = (blocks, id) => blocks.filter((block) => block.id === id).flatMap(({ rows }) => rows);

/** The sentences and notices. */
export const textOf = (blocks) =>
  blocks
    .flatMap((block) => (block.type === 'sentence' ? [sentenceText(block)] : (block.message ?? [])))
    .join('\n');

/** The rows of a table as the command line gives it. */
export const tableRows = (project, id) => rowsOf(tableBlocks(project, [id]), id);
