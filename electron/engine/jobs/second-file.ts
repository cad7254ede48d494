import type { SecondFile } from '../../../core/project/validation/second-file';
import type { FileToRead } from '../read-data';
import { withSecondFile } from '../second-file';
import type { Workspace } from '../workspace';

const LABELS = { validation: 'Choose new data', prediction: 'Open rows to predict' };

export const secondFileJobs = {
  async readSecondFile(workspace: Workspace, file: FileToRead & Pick<SecondFile, 'use'>): Promise<void> {
    workspace.change(LABELS[file.use], await withSecondFile(workspace.project, file, [file.use]));
  },
};
