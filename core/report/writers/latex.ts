import { noteOnPage, type TableBlock } from '../../blocks/block';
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
  escapeTex(text).replace(/[^ -~]/gu, (sign) => (MATH.has(sign) ? `$${MATH.get(sign)}$` : sign));

/** After `\\`, a leading bracket or star would be read as that command's own argument. */
const line = (cells: string[]): string => `    ${cells.map(tex).join(' & ').replace(/^[[*]/, '{}$&')} \\\\`;

/** A table for the booktabs package. */
export function tableToLatex(table: TableBlock, digits: number): string {
  const body = pageRows(table, digits).flatMap((row) => [
    line(row.map(({ text }) => text)),
    ...(row.some(({ below }) => below) ? [line(row.map(({ below }) => below))] : []),
  ]);
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${tex(table.title)}}`,
    `  \\begin{tabular}{${table.columns.map(({ format }) => (format === 'text' ? 'l' : 'r')).join('')}}`,
    '    \\toprule',
    line(table.columns.map(({ label }) => label)),
    '    \\midrule',
    ...body,
    '    \\bottomrule',
    '  \\end{tabular}',
    ...(noteOnPage(table) ? [`  \\par\\smallskip{\\footnotesize ${tex(noteOnPage(table))}\\par}`] : []),
    '\\end{table}\n',
  ].join('\n');
}
