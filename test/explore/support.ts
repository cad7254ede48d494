import { sentenceText } from '../../core/blocks/block';
import { remarksText } from '../../core/blocks/remarks';
import { queries } from '../../core/views/queries';
import reference from '../reference/explore.json';
import { projectOf } from '../support/projects';

export const sample = () => projectOf(reference.csv);
export const ask = (project, name, args = {}) => queries[name].run(project, queries[name].schema.parse(args));

/** "log x" is the column x, logged. */
export const slot = (text) => ({ column: text.replace(/^log /, ''), log: text.startsWith('log ') });

export const chartSpec = ({ type, trend, ...roles }: Record<string, string>) => ({
  ...Object.fromEntries(Object.entries(roles).map(([role, text]) => [role, slot(text)])),
  ...(type && { type }),
  ...(trend && { trend }),
});

export function chartOf(project, spec) {
  const blocks = ask(project, 'explore', { view: 'chart', ...chartSpec(spec) });
  const charts = blocks.filter(({ type }) => type === 'chart');
  const marks = (type) => charts.flatMap((chart) => chart.marks).filter((mark) => mark.type === type);
  const words = blocks
    .map((block) => (block.type === 'sentence' ? sentenceText(block) : remarksText(block.note)))
    .join(' ');
  return { charts, marks, words };
}
