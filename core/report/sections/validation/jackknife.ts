import { allAbout } from '../../../blocks/addressed';
import { type Block, noticeBlocks, sentence, type TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, formatCell } from '../../../blocks/format';
import { pointsMark, thinningNote } from '../../../blocks/marks/points';
import { remarksOf } from '../../../blocks/remarks';
import type { Board, Entry } from '../../../compare/leaderboard';
import { observedValues } from '../../../model/observed';
import {
  deletedPredictions,
  hasJackknife,
  MOST_REAL_REFITS,
  predictedValues,
} from '../../../model/own-predictions';
import { comparable, jackknife } from '../../../model/scores';
import { countText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { modelName, quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { deletedResiduals, largestPlaces } from '../../../validate/deleted-residuals';
import { boardNotices } from '../comparison/board-notices';
import { chosenEntry, jackknifeTable, rankedBy } from '../comparison/scores';

const MOST_LISTED_ROWS = 1_000;

const COLUMNS: TableColumn[] = [
  textColumn('row', 'Row'),
  figureColumn('observed', 'Observed', 'The response, on its own scale.'),
  figureColumn('predicted', 'Fitted', 'The prediction of the fit that saw this row.'),
  figureColumn('left_out', 'Predicted without it', 'The prediction of the fit to all the other rows.'),
  figureColumn(
    'deleted_residual',
    'Deleted residual',
    'Observed minus predicted without it. PRESS sums their squares.',
  ),
];

function residualBlocks({ models, backTransform }: Project, { model, fit }: Entry<Model>): Block[] {
  const y = observedValues(fit);
  const leftOut = deletedPredictions(fit, backTransform);
  const predicted = predictedValues(fit, backTransform);
  const errors = deletedResiduals(fit, backTransform);
  const title = `Deleted residuals of ${quotedName({ models }, model)}`;
  return [
    {
      type: 'chart',
      id: 'deleted-residuals',
      title,
      x: { label: `${fit.encoding.scale.label} predicted without the row` },
      y: { label: 'Deleted residual' },
      marks: [{ type: 'rule', y: 0, muted: true }, pointsMark(leftOut, errors, { rows: fit.rows })],
      note: remarksOf(thinningNote(y.length)),
    },
    {
      type: 'table',
      id: 'deleted_residuals',
      title:
        y.length > MOST_LISTED_ROWS
          ? `The ${countText(MOST_LISTED_ROWS)} largest deleted residuals`
          : 'Row by row',
      listsRows: true,
      columns: COLUMNS,
      rows: largestPlaces(errors, MOST_LISTED_ROWS).map((i) => ({
        model: model.id,
        row: fit.rows[i] + 1,
        observed: y[i],
        predicted: predicted[i],
        left_out: leftOut[i],
        deleted_residual: errors[i],
      })),
    },
  ];
}

function answer({ models, backTransform }: Project, { model, fit }: Entry<Model>, digits: number): Block[] {
  const { r2 } = jackknife(fit, backTransform);
  const fitted = comparable(fit, backTransform).r2;
  const name = { strong: modelName(models, model) };
  if (Number.isNaN(r2))
    return [sentence(name, ' cannot predict every row from the others, so it has no jackknife R².')];
  return [
    sentence(
      'With each row predicted from all the others, ',
      name,
      ' has an R² of ',
      { strong: formatCell(r2, 'proportion', digits) },
      Number.isNaN(fitted)
        ? '.'
        : `, against ${formatCell(fitted, 'proportion', digits)} when it has seen them.`,
      r2 > 0 ? '' : ' That is no better than the mean.',
    ),
  ];
}

/** Every model's jackknife. `withRows` adds the notices, and the chosen model's deleted residuals. */
export function jackknifeBlocks(
  project: Project,
  board: Board<Model>,
  withRows: boolean,
  digits = DEFAULT_DIGITS,
): Block[] {
  if (!board.entries.some(({ fit }) => hasJackknife(fit)))
    return withRows
      ? [
          sentence(
            `There is no jackknife for ${board.response}: it takes a refit without each row, which is done for up to ${MOST_REAL_REFITS} rows, or fewer where a penalty makes each refit slow. Cross-validation answers the same question.`,
          ),
        ]
      : [];
  const entry = chosenEntry(project, board);
  const chosen = entry && hasJackknife(entry.fit) ? entry : undefined;
  return [
    ...(chosen ? answer(project, chosen, digits) : []),
    rankedBy(
      project,
      board,
      jackknifeTable(project, board),
      ({ fit }) => jackknife(fit, project.backTransform).r2,
    ),
    ...(withRows ? noticeBlocks(boardNotices(project, board)) : []),
    ...(withRows && chosen ? allAbout({ model: chosen.model.id }, residualBlocks(project, chosen)) : []),
  ];
}
