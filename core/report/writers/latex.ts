import { alignmentOf, noteOnPage, type TableBlock } from '../../blocks/block';
import { escapeTex } from '../../blocks/escape';
import { pageRows } from '../../blocks/page-table';

const GREEK_NAMES =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega';

/** Signs that pdfLaTeX cannot take as they are. */
const MATH = new Map<string, string>([
  ...GREEK_NAMES.split(' ').map((name, k): [string, string] => [
    String.fromCharCode(0x3b1 + k),
    name === '-' ? 'o' : `\\${name}`,
  ]),
  ...[...'⁰¹²³⁴⁵⁶⁷⁸⁹'].map((sign, k): [string, string] => [sign, `^{${k}}`]),
  ...[...'₀₁₂₃₄₅₆₇₈₉'].map((sign, k): [string, string] => [sign, `_{${k}}`]),
  ...Object.entries({ '−': '-', '×': '\\times', '∞': '\\infty', '≤': '\\le', '≥': '\\ge', '≠': '\\ne' }),
  ...Object.entries({ '√': '\\surd', '→': '\\to', Δ: '\\Delta', Σ: '\\Sigma', Ω: '\\Omega', ŷ: '\\hat y' }),
]);

const tex = (text: string): string =>
  escapeTex(text)
    .replaceAll('\u00a0', '~')
    .replace(/[^ -~]/gu, (sign) => (MATH.has(sign) ? `$${MATH.get(sign)}$` : sign));

/** After `\\`, a leading bracket or star would be read as that command's own argument. */
const line = (cells: string[]): string => `    ${cells.join(' & ').replace(/^[[*]/, '{}$&')} \\\\`;

/** As many lines as the tallest cell has. */
function lines(cells: readonly string[][]): string[] {
  const height = Math.max(...cells.map(({ length }) => length));
  return Array.from({ length: height }, (_, k) => line(cells.map((cell) => cell[k] ?? '')));
}

const texLines = (text: string): string[] => (text ? text.split('\n').map(tex) : []);

/** A table for the booktabs package. */
export function tableToLatex(table: TableBlock, digits: number): string {
  const body = pageRows(table, digits).flatMap((row, i) => [
    ...(i && i === table.footFrom ? ['    \\midrule'] : []),
    ...lines(
      row.map(({ text, below }, j) => [
        table.columns[j].stars ? tex(text).replace(/(?<=\d)\*+$/, (stars) => `$^{${stars}}$`) : tex(text),
        ...texLines(below),
      ]),
    ),
  ]);
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${tex(table.title)}}`,
    `  \\begin{tabular}{${table.columns.map((column) => alignmentOf(column)[0]).join('')}}`,
    '    \\toprule',
    ...lines(table.columns.map(({ label }) => (label ? texLines(label) : ['']))),
    '    \\midrule',
    ...body,
    '    \\bottomrule',
    '  \\end{tabular}',
    ...(noteOnPage(table) ? [`  \\par\\smallskip{\\footnotesize ${tex(noteOnPage(table))}\\par}`] : []),
    '\\end{table}\n',
  ].join('\n');
}
