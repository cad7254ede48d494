import { printFormula } from '../../formula/print-formula';
import { quoteName } from '../../formula/print';
import { expandFormula } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import type { Data } from '../../table/data';
import { fewValues } from '../../table/summary';
import type { Column } from '../../table/table';
import { estimatorIn, firstFormula } from '../models/kinds';
import { chartLayout, hasTwoValues, type Placed } from './layout';
import { type ChartSpec, MOST_CATEGORIES, MOST_COLOURS, MOST_PANELS } from './settings';

/** A number of few values is drawn as groups, and so is fitted as a factor. */
function groupText(column: Column, { rows }: Data, most: number): string {
  const name = quoteName(column.name);
  const values = column.kind === 'numeric' && fewValues(column.values, rows, most);
  return values && values.length > 2 ? `factor(${name})` : name;
}

const measureText = ({ column, isLogged }: Placed): string =>
  isLogged ? `log(${quoteName(column.name)})` : quoteName(column.name);

/** The formula that says what a chart shows: its logs, and a line or mean for each colour and each panel. */
export function matchingFormula(data: Data, spec: ChartSpec): string {
  const layout = chartLayout(data, spec);
  const canRespond = (placed?: Placed): boolean =>
    placed?.column.kind === 'numeric' ||
    (placed?.column.kind === 'categorical' && hasTwoValues(placed.column, data));
  const { x, y, colour, panel } = layout ?? {};
  // Boxes on their side have their response on x.
  const [response, predictor] = canRespond(y) || (y && !x?.isMeasured) ? [y, x] : [x, y];
  if (!response || !canRespond(response) || (response === x && y?.isMeasured))
    throw new InputError('A model needs a number, or a yes or no, on y.');
  if (predictor?.column === response.column)
    throw new InputError('A model needs different columns on x and y.');

  const groups = [...new Set([colour, panel])].flatMap((column) =>
    column && column !== response.column && column !== predictor?.column
      ? groupText(column, data, column === colour ? MOST_COLOURS : MOST_PANELS)
      : [],
  );
  const main =
    predictor &&
    (predictor.isMeasured ? measureText(predictor) : groupText(predictor.column, data, MOST_CATEGORIES));
  const terms = main && groups.length ? `${main} * (${groups.join(' + ')})` : (main ?? groups.join(' * '));
  const suggested = expandFormula(firstFormula(response.column.name, data));
  const isYesNo = estimatorIn(suggested).takesTrials && !response.isLogged;
  const formula = expandFormula(`${measureText(response)} ~ ${terms || 1}`);
  return printFormula({ ...formula, kind: isYesNo ? suggested.kind : undefined });
}
