import { basename } from 'node:path';
import { spellingOf } from '../../../core/import/settings';
import { withRowsFromFile } from '../../../core/project/prediction/rows';
import { withNewData } from '../../../core/project/validation/new-data';
import type { SecondFile } from '../../../core/project/validation/second-file';
import { type FileToRead, readDataFile } from '../read-data';
import type { Workspace } from '../workspace';

export const secondFileJobs = {
  async readSecondFile(
    workspace: Workspace,
    { use, path, settings: chosen }: FileToRead & Pick<SecondFile, 'use'>,
  ): Promise<void> {
    const settings = chosen ?? spellingOf(workspace.project.data.source?.settings);
    const imported = await readDataFile(path, settings);
    const [label, withFile] =
      use === 'validation' ? ['Choose new data', withNewData] : ['Open rows to predict', withRowsFromFile];
    workspace.change(label, withFile(workspace.project, basename(path), imported, settings));
  },
};
