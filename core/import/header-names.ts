/** Merged cells, by their first and last row and column. */
export interface Span {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** What survey tools write below a question that has no parts. */
export const FILLER = /^(Open-Ended )?Response$/;
/** What pandas writes for a blank cell of a header that it has read before. */
const UNNAMED = /^Unnamed: \d+_level_\d+$/;

const distinct = (names: readonly string[]): number => new Set(names.filter(Boolean)).size;
const joined = (upper: string, lower: string): string =>
  upper === lower || (upper && FILLER.test(lower)) ? upper : `${upper} ${lower}`.trim();

/** A row's labels, each given to the columns that it stands over: those it is merged across, or else the blanks after it. */
function spread(row: readonly string[], below: readonly string[], merges: readonly Span[]): string[] {
  const labels = Array.from({ length: Math.max(row.length, below.length) }, (_, column) => row[column] ?? '');
  for (const { left, right } of merges)
    labels.fill(labels[left] ?? '', Math.max(0, left), Math.max(0, right + 1));
  if (merges.some(({ left, right }) => right > left)) return labels;
  const counts = new Map<string, number>();
  for (const name of below) counts.set(name, (counts.get(name) ?? 0) + 1);
  const recurs = (column: number): boolean => (counts.get(below[column]) ?? 0) > 1;
  const last = labels.findLastIndex(Boolean);
  for (let column = 1; column < labels.length; column++) {
    // The last group, if groups repeat their parts, ends where the repeating does.
    const goesOn = column < last || recurs(column) || !recurs(column - 1);
    const isPart = below[column] && below[column - 1] && goesOn;
    if (!labels[column] && isPart) labels[column] = labels[column - 1];
  }
  return labels;
}

/** The names that rows `top` to `bottom` give together, with their parts joined by a space. */
export function joinedNames(
  rows: readonly string[][],
  top: number,
  bottom: number,
  spans: readonly Span[],
): string[] {
  const cellsOf = (r: number): string[] => rows[r].map((cell) => cell.replace(UNNAMED, ''));
  let names = cellsOf(bottom);
  for (let r = bottom - 1; r >= top; r--) {
    const below = names;
    const merges = spans.filter((span) => span.top === r);
    const isTall = (column: number): boolean =>
      merges.some((span) => span.left === column && span.bottom > r);
    names = spread(cellsOf(r), below, merges).map((label, column) =>
      isTall(column) && below[column]?.startsWith(label) ? below[column] : joined(label, below[column] ?? ''),
    );
  }
  return names;
}

/** Whether row `r` groups the names in the rows below it, down to `bottom`: so that neither would do alone. */
export function isGroupRow(
  rows: readonly string[][],
  r: number,
  bottom: number,
  spans: readonly Span[],
): boolean {
  const row = rows[r];
  const below = joinedNames(rows, r + 1, bottom, spans);
  const first = row.findIndex(Boolean);
  const labels = row.filter(Boolean);
  const isTitle = labels.length === 1 && first === 0;
  if (
    first < 0 ||
    isTitle ||
    labels.some((label) => /^#|:$/.test(label)) ||
    2 * row.length <= below.length + 1
  )
    return false;
  const names = joinedNames(rows, r, bottom, spans);
  const merges = spans.filter(({ top }) => top === r);
  if (merges.some((span) => span.bottom > r && span.bottom <= bottom))
    return distinct(names) > distinct(row) || distinct(below) > 1;
  const isShared = (column: number): boolean =>
    column > first && Boolean(below[column]) && (!row[column] || row.indexOf(row[column]) < column);
  const hasGroups = below.some((_, column) => isShared(column)) && distinct(names) > distinct(row);
  // A title and its date may also stand apart, but they begin at the margin and are seldom a word or two each.
  const spaced = row.filter((label, column) => label && !row[column + 1] && below[column + 1]);
  const areSpaced =
    first > 0
      ? spaced.length > 1 || (labels.length > 1 && !row[first + 1])
      : spaced.length > 1 && labels.every((label) => /^\p{L}+( \p{L}+)?$/u.test(label));
  const isMarked =
    merges.length > (first > 0 ? 0 : 1) ||
    areSpaced ||
    row.some((label, column) => label && label === row[column + 1]);
  return (
    below.some((name) => FILLER.test(name)) || (hasGroups && (isMarked || distinct(names) > distinct(below)))
  );
}
