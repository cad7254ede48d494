import { version } from '../../../package.json';
import { errorsSchema, isNeweyWest } from '../../design/spec';
import { estimatorOf } from '../../estimators/fit-model';
import type { Fit } from '../../model/fit';
import { InputError, unlessRefused } from '../../notice/notice';
import { errorsOfModel } from '../../project/errors';
import { markedColumns } from '../../project/marked-values';
import { modelName } from '../../project/model-name';
import type { Project } from '../../project/project';
import { fitOf, leaderboard } from '../../project/results';
import { workingData } from '../../project/working-data';
import { asWritten, modelCall, rCall, readData, rString } from './r-text';
import {
  modelList,
  responseName,
  type ScriptPart,
  tuningPart,
  usedData,
  validationParts,
} from './validation';
import fitting from './fitting.R?raw';
import scoring from './scoring.R?raw';
import time from './time.R?raw';

export interface RScript {
  text: string;
  /** What the script reads, each from a CSV file whose first column is the row number. */
  files: ScriptPart['files'];
}

const HEADER = `# Written by Fitbench ${version}. Run it with Rscript, or source() it. It needs only base R, unless a call names a package.
# It refits the models, compares them on y's own scale and validates them.
# The functions come first; the analysis starts at "The analysis".

if (!l10n_info()$\`UTF-8\`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
`;

const rKindOf = (fit: Fit): string | undefined => estimatorOf(fit.plan).rKind?.(fit);

const rMessage = (text: string): string => rCall('message', [rString(text)]);

/** A base-R script that reproduces a project's results. Its files' names start with `stem`. */
export function rScript(project: Project, stem: string): RScript {
  const { boards, unfitted } = leaderboard(project);
  const fits = project.models.flatMap((model) => {
    const fit = unlessRefused(() => fitOf(project, model));
    return fit ? [{ model, fit }] : [];
  });
  if (!fits.length) throw unfitted[0]?.error ?? new InputError('An R script needs a model. Build one first.');
  const clusters = fits.flatMap(({ model }) => markedColumns(errorsSchema, model.standardErrors));
  const times = project.table.timeline ? [project.table.timeline.time] : [];
  const own = {
    name: `${stem}-data.csv`,
    data: usedData(workingData(project), fits, [...clusters, ...times]),
  };
  const parts = boards.flatMap((board, position): ScriptPart[] => {
    const k = position + 1;
    // A model that is left out still decides which rows the others share.
    if (!board.entries.every(({ fit }) => rKindOf(fit)))
      return [
        {
          lines: [
            rMessage(
              `The models of ${responseName(board)} are not compared, as this script cannot fit them all.`,
            ),
          ],
          files: [],
        },
      ];
    const title = rString(`Comparison and jackknife for ${responseName(board)}`);
    const lines = [
      `\nmodels_${k} <- ${modelList(board.entries)}`,
      `comparison_${k} <- show_table(${title}, compare_models(models_${k}, data))`,
    ];
    const retuned = board.entries
      .filter(({ model, fit }) => fit.rows.length < fitOf(project, model).rows.length)
      .map((entry) => tuningPart(project, entry, `${stem}-shared-tuning`));
    return [...retuned, { lines, files: [] }, ...validationParts(project, board, k, stem)];
  });
  const tunings = fits.map((entry) => tuningPart(project, entry, `${stem}-tuning`));
  const lines = [
    '# The analysis ----\n',
    `confidence <- ${project.confidence}`,
    `method <- ${rString(project.backTransform)} # of bringing fitted values back to y's scale\n`,
    '# The rows in use: none that is filtered out, excluded or held out.',
    `data <- ${readData(own.name, own.data)}`,
    ...fits.flatMap(({ model, fit }, k) => {
      const name = modelName(project.models, model);
      const kind = rKindOf(fit);
      if (!kind) return rMessage(`${name} is left out, as this script cannot fit its kind of model.`);
      return [
        `\nmodel_${model.id} <- ${modelCall(name, errorsOfModel(project, model), fit, kind)}`,
        ...tunings[k].lines,
        `fit_${model.id} <- show_fit(model_${model.id}, data)`,
      ];
    }),
    ...unfitted.map(({ model, error }) =>
      rMessage(`${modelName(project.models, model)} is not compared. ${error.message}`),
    ),
    ...parts.flatMap((part) => part.lines),
  ];
  const hasDates = own.data.table.columns.some(({ kind }) => kind === 'date');
  const definitions = new Set([
    fitting,
    scoring,
    ...(hasDates || fits.some(({ model }) => isNeweyWest(model.standardErrors)) ? [time] : []),
    ...fits.flatMap(({ fit }) => estimatorOf(fit.plan).rDefinitions ?? []),
  ]);
  const text = [HEADER, ...Array.from(definitions, (code) => `${code.trim()}\n`), ...lines, ''].join('\n');
  const files = [own, ...[...tunings, ...parts].flatMap((part) => part.files)];
  return { text, files: files.map(({ name, data }) => ({ name, data: asWritten(data) })) };
}
