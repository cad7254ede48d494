import { version } from '../../../package.json';
import { InputError } from '../../notice/notice';
import { modelName } from '../../project/model-name';
import type { Project } from '../../project/project';
import { leaderboard } from '../../project/results';
import { workingData } from '../../project/working-data';
import type { Data } from '../../table/data';
import fitting from './fitting.R?raw';
import { modelCall, rCall, readData, rString } from './r-text';
import scoring from './scoring.R?raw';

export interface RScript {
  text: string;
  /** What the script reads, each from a CSV file whose first column is the row number. */
  files: { name: string; data: Data }[];
}

const HEADER = `# Written by Fitbench ${version}. It needs only base R: run it with Rscript, or source() it.
# It refits the models, compares them on y's own scale and validates them.
# The functions come first; the analysis starts at "The analysis".

if (!l10n_info()$\`UTF-8\`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
`;

/** A base-R script that reproduces a project's results. Its files' names start with `stem`. */
export function rScript(project: Project, stem: string): RScript {
  const { boards, unfitted } = leaderboard(project);
  if (!boards.length)
    throw unfitted[0]?.error ?? new InputError('An R script needs a model. Build one first.');
  const entries = boards.flatMap((board) => board.entries).sort((a, b) => a.model.id - b.model.id);
  const used = new Set(entries.flatMap(({ fit }) => fit.table.columns.map(({ name }) => name)));
  const columns = project.table.columns.filter(({ name }) => used.has(name));
  const data = { table: { ...project.table, columns }, rows: workingData(project).rows };
  const files = [{ name: `${stem}-data.csv`, data }];
  const lines = [
    '# The analysis ----\n',
    `confidence <- ${project.confidence}`,
    `method <- ${rString(project.backTransform)} # of bringing fitted values back to y's scale\n`,
    '# The rows in use: none that is filtered out, excluded or held out.',
    `data <- ${readData(files[0].name, columns)}\n`,
    ...entries.flatMap(({ model, fit }) => [
      `model_${model.id} <- ${modelCall(modelName(project.models, model), model, fit)}`,
      `fit_${model.id} <- show_fit(model_${model.id}, data)\n`,
    ]),
    ...unfitted.map(({ model, error }) =>
      rCall('message', [rString(`${modelName(project.models, model)} cannot be fitted. ${error.message}`)]),
    ),
    ...boards.flatMap((board, k) => {
      const models = `models_${k + 1}`;
      const title = (text: string): string => rString(`${text} for ${board.response}`);
      return [
        `${models} <- ${rCall(
          'list',
          board.entries.map(({ model }) => `model_${model.id}`),
        )}`,
        `comparison_${k + 1} <- show_table(${title('Comparison and jackknife')}, compare_models(${models}, data))`,
        '',
      ];
    }),
  ];
  return { text: [HEADER, fitting.trim(), '', scoring.trim(), '', ...lines].join('\n'), files };
}
