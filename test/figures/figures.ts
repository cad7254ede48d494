function markFigures({ x, y }, mark, field) {
  const isUpright = mark.type === 'segments' && mark.x1.every((at, i) => at === mark.x2[i]);
  const pair = mark.type === 'band' ? ['lower', 'upper'] : isUpright ? ['y1', 'y2'] : [];
  // A band or an upright bar looks the same whichever end comes first.
  if (pair.includes(field))
    return mark[pair[0]].map((end, i) => (field === pair[0] ? Math.min : Math.max)(end, mark[pair[1]][i]));
  if (mark.type === 'segments' && !(field in mark)) return [...mark[`${field}1`], ...mark[`${field}2`]];
  const isJittered = mark.type === 'points' && { x, y }[field]?.categories;
  return isJittered ? mark[field].map((at) => Math.round(at)) : mark[field];
}

function blockFigures(block, key) {
  if (block.type === 'table') return block.rows.map((row) => row[key]);
  if (key === 'shades') return [block.shades.min, block.shades.max];
  const [type, field] = key.split('.');
  return block.marks.filter((mark) => mark.type === type).flatMap((mark) => markFigures(block, mark, field));
}

/**
 * The numbers under `key` in every block with this id, in turn. A key is a table's column, or a mark's type and field,
 * such as `band.lower`. `segments.x` is both ends of every piece, sorted, since a contour's pieces have no order.
 */
export function figuresIn(blocks, id, key) {
  const figures = blocks
    .filter((block) => block.id === id)
    .flatMap((block) => blockFigures(block, key))
    .filter((value) => typeof value === 'number' && !Number.isNaN(value));
  return /^segments\.[xy]$/.test(key) ? figures.sort((a, b) => a - b) : figures;
}

/** As in figures.R: a long run is its length, its ends, and a sum that any change of a value or of their order moves. */
export const digest = (figures) =>
  figures.length > 4
    ? [
        figures.length,
        figures[0],
        figures.at(-1),
        figures.reduce((sum, v, i) => sum + v * Math.sqrt(i + 1), 0),
      ]
    : figures;

/** Whether some number in the text, of two digits or more, is the figure rounded. Signs are left to the words. */
export const isQuoted = (text, figure) =>
  [...text.replaceAll(/(?<=\d),(?=\d)/g, '').matchAll(/\d+(?:\.(\d+))?/g)].some(
    ([written, decimals = '']) => /[1-9]\.?\d/.test(written) && figure.toFixed(decimals.length) === written,
  );
