import { type Address, addressKey } from '../../blocks/address';
import type { KeptEdits } from '../../blocks/chart-edits';
import { parseFormula } from '../../formula/parse';
import { printExpression } from '../../formula/print';
import { unlessRefused } from '../../notice/notice';
import { displayName } from '../../table/names';
import type { Column, Table } from '../../table/table';
import type { Project } from '../project';
import type { Wording } from './settings';

const namesOf = (column: Column): string[] => [
  displayName(column, { withUnit: true }),
  displayName(column),
  column.name,
];

const anyOf = (texts: readonly string[]): string =>
  texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');

export function wordingOf(text: string, { columns }: Table): Wording {
  const owners = new Map(
    columns.flatMap((column) =>
      namesOf(column)
        .filter((name) => text.includes(name))
        .map((name) => [name, column.name]),
    ),
  );
  if (!owners.size) return [text];
  const longestFirst = [...owners.keys()].sort((a, b) => b.length - a.length);
  const wholeName = new RegExp(`(?<![\\p{L}\\p{N}_])(${anyOf(longestFirst)})(?![\\p{L}\\p{N}_])`, 'u');
  return text
    .split(wholeName)
    .flatMap((part, k): Wording => (k % 2 ? [{ column: owners.get(part) ?? part }] : part ? [part] : []));
}

function patternOf(wording: Wording, { columns }: Table): string {
  const choices = (part: Wording[number]): string[] =>
    typeof part === 'string'
      ? [part]
      : [part.column, ...columns.filter(({ name }) => name === part.column).flatMap(namesOf)];
  return wording.map((part) => `(?:${anyOf([...new Set(choices(part))])})`).join('');
}

export function responseAt({ models }: Project, address: Address): string | undefined {
  const model = models.find(({ id }) => id === address.model);
  return model && unlessRefused(() => printExpression(parseFormula(model.spec.formula).response));
}

/** Under another response, an axis such as "Residual" shows something else, but one that is a column does not. */
export const keptEdits = (project: Project): KeptEdits[] =>
  project.editedCharts.map(({ address, edits, response, was }) => {
    const isAsBefore = responseAt(project, address) === response;
    const pattern = (wording: Wording): string | undefined =>
      isAsBefore || (wording.length === 1 && typeof wording[0] !== 'string')
        ? patternOf(wording, project.table)
        : undefined;
    return {
      key: addressKey(address),
      edits,
      was: { title: pattern(was.title), x: pattern(was.x), y: pattern(was.y) },
    };
  });
