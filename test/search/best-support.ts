import { sentenceText } from '../../core/blocks/block';
import { seededRandom } from '../../core/numeric/random';
import { bestSearchBehind } from '../../core/project/search/best';
import { bestBlocks } from '../../core/report/sections/search/best';
import { series } from '../support/data';
import { after, projectOf } from '../support/projects';

/** Columns from a function that draws one row. */
export function drawn(count, seed, draw) {
  const random = seededRandom(seed);
  const rows = series(count, (i) => draw(random, i));
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
}

export const found = (columns, spec: unknown = 'y ~ 1', ...steps) =>
  after(projectOf(columns, [spec]), ...steps, ['addBestModels', { from: 1 }]);
export const winner = (project) => project.models.find(({ id }) => id === project.activeModel);
export const formulas = (project) => project.models.map(({ spec }) => spec.formula);
export const said = (project) =>
  bestBlocks(project, bestSearchBehind(winner(project)), false)
    .map((block) => (block.type === 'sentence' ? sentenceText(block) : (block.message ?? '')))
    .join(' ');

export const power = ({ normal }, i) => {
  const x = Math.exp(normal());
  return { y: 5 * x ** 0.6 * Math.exp(0.15 * normal()), x, junk: normal(), id: i + 1 };
};
export const line = ({ normal }) => {
  const x = normal();
  return { y: 2 * x + normal(), x, z: normal() };
};
