import type { Imported } from '../../import/assemble';
import { unlessRefused } from '../../notice/notice';
import { createProject, type Project } from '../project';
import { keptSpelling } from './doubts';
import { withFoundCodes } from './found-codes';
import { applyStep } from './steps';

/** A blank project of a file's table, after this project's changes to whole columns. Those that do not apply are skipped. */
export function withStepsReplayed({ name, data }: Project, imported: Imported): Project {
  const blank = createProject(name, imported.table);
  const replayed = data.steps.reduce(
    (before, step) => unlessRefused(() => applyStep(before, step)) ?? before,
    {
      ...blank,
      data: {
        ...blank.data,
        notices: imported.notices,
        spelling: keptSpelling({ ...imported, settled: data.settled }),
        precedents: imported.precedents,
        settled: data.settled,
      },
    },
  );
  return withFoundCodes(replayed, imported.missingCodes);
}
