import type { Notice } from '../../../notice/notice';
import { countText, listText, noticeRows, rowsText } from '../../../notice/phrases';
import { leftOutNotice } from '../../../results/gaps';
import type { Obstacle, PassedOver, Remark } from '../../../search/remarks';

const PLAIN_OBSTACLES = {
  'mostly-missing': 'mostly missing',
  constant: 'constant',
  identifier: 'an id',
  factor: 'a factor',
  date: 'a date',
  logarithm: 'already a logarithm',
  centred: 'centred',
  'as-written': 'kept as written',
  'two-values': 'two values',
  'not-positive': 'not always above zero',
};

function obstacleText(obstacle: Obstacle): string {
  if (typeof obstacle === 'string') return PLAIN_OBSTACLES[obstacle];
  if ('levels' in obstacle) return `${countText(obstacle.levels)} levels`;
  if ('mirrors' in obstacle) return `it mirrors ${obstacle.mirrors} almost exactly`;
  return `zero or negative in ${rowsText(obstacle.notPositive, 3)}`;
}

const passedText = (variables: readonly PassedOver[], most?: number): string =>
  listText(
    variables.map(({ name, obstacle }) => `${name} (${obstacleText(obstacle)})`),
    most,
  );

function noticesOf(remark: Remark): Notice[] {
  const info = (message: string): Notice[] => [{ code: remark.code, tone: 'info', message }];
  switch (remark.code) {
    case 'rows-left-out':
      return leftOutNotice(remark.usable, remark.offered);
    case 'not-candidates':
      return info(`Not among the candidates: ${passedText(remark.variables)}.`);
    case 'gaps-filled':
      return info(
        `No row is lost to the gaps in ${listText(remark.names, 8)}. In the formulas, a missing number takes its column’s median, and a missing level counts as none of those named.`,
      );
    case 'not-forced':
      return info(`Not among the candidates, and so not forced in: ${listText(remark.formulas)}.`);
    case 'forms-limited':
      return info(`Not every form was tried for ${passedText(remark.variables)}.`);
    case 'forms-crowded':
      return info('Squares that would leave fewer than two rows to a coefficient were passed over.');
    case 'no-terms':
      return info('Add a term first: the forms differ in how the response follows it.');
    case 'predictors-not-logged':
      return info(
        `Only numeric predictors above zero are logged. Left alone: ${passedText(remark.variables, 12)}.`,
      );
    case 'response-not-logged': {
      const { code, response, rows } = remark;
      const message = `There are no forms with log(${response}), because ${response} is zero or negative in ${rowsText(rows)}.`;
      return [{ code, message, rows: noticeRows(rows) }];
    }
  }
}

export const remarkNotices = (remarks: readonly Remark[]): Notice[] => remarks.flatMap(noticesOf);
